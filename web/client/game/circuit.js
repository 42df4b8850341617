// What a press toggles. docs/playing/boards.md describes wirings and districts.
/** @import { Cell, Rule } from "../protocol/types.js" */

/** @typedef {{ rule: Rule | "single", wiring?: number[], district?: number }} Circuit a room or a replay is one. "single" is the editor's: the one light */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area right and bottom lie outside it */

import { SHAPES } from "../protocol/tables.js";

export const MAX_WIRED_SIDE = SHAPES.wired.maxSide;

/** A pattern has a bit for each of the nine lights around and under a cell, in reading order. */
const SINGLE = { pattern: 0b000_010_000, wraps: false, toCorner: false };

export const NEIGHBOURS = Array.from({ length: 9 }, (_, bit) => ({
  bit,
  dx: (bit % 3) - 1,
  dy: Math.floor(bit / 3) - 1,
}));

/**
 * @param {Size} size
 * @param {Cell} cell
 */
export const isOnBoard = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/**
 * The cell's district, or the whole board if it has none.
 * @param {Circuit} circuit
 * @param {Size} size
 * @param {Cell} cell
 * @returns {Area}
 */
export function districtOf({ district }, { width, height }, { x, y }) {
  if (!district) return { left: 0, top: 0, right: width, bottom: height };
  const [left, top] = [x - (x % district), y - (y % district)];
  return { left, top, right: left + district, bottom: top + district };
}

/**
 * The lights that a press toggles, as areas that do not overlap.
 * @param {Circuit} circuit
 * @param {Size} size
 * @param {Cell} cell
 * @returns {Area[]}
 */
export function reach(circuit, size, { x, y }) {
  const { rule, wiring = [] } = circuit;
  const { left, top, right, bottom } = districtOf(circuit, size, { x, y });
  const shape = rule === "single" ? SINGLE : SHAPES[rule];
  if (!shape) throw new Error(`no such rule: ${rule}`);
  if (shape.toCorner) return [{ left, top, right: x + 1, bottom: y + 1 }];
  const pattern = rule === "wired" ? wiring[y * size.width + x] : shape.pattern;
  if (pattern === undefined) throw new Error("the wiring does not fit the board");
  /** @type {(at: number, from: number, to: number) => number} */
  const wrap = (at, from, to) => (shape.wraps ? from + ((at + to - 2 * from) % (to - from)) : at);
  return NEIGHBOURS.filter(({ bit }) => (pattern >> bit) & 1)
    .map(({ dx, dy }) => [wrap(x + dx, left, right), wrap(y + dy, top, bottom)])
    .filter(([column, row]) => column >= left && column < right && row >= top && row < bottom)
    .map(([column, row]) => ({ left: column, top: row, right: column + 1, bottom: row + 1 }));
}

/** @param {Rule} rule whether a wiring can do all that it does */
export const isWirable = (rule) => !SHAPES[rule].wraps && !SHAPES[rule].toCorner;

/**
 * The neighbours, itself among them, that a cell of a wiring toggles.
 * @param {number[]} wiring
 * @param {Size} size
 * @param {Cell} cell
 */
export const wiresOf = (wiring, size, { x, y }) =>
  NEIGHBOURS.filter(
    ({ bit, dx, dy }) => (wiring[y * size.width + x] >> bit) & 1 && isOnBoard(size, { x: x + dx, y: y + dy }),
  );

/**
 * Whether the cell toggles nothing, and nothing toggles it.
 * @param {number[] | undefined} wiring
 * @param {Size} size
 * @param {Cell} cell
 */
export function isHole(wiring, size, { x, y }) {
  if (!wiring || wiresOf(wiring, size, { x, y }).length > 0) return false;
  // The bit that points back from a neighbour is the mirror of the one that points to it.
  return !NEIGHBOURS.some(
    ({ bit, dx, dy }) =>
      isOnBoard(size, { x: x + dx, y: y + dy }) && (wiring[(y + dy) * size.width + x + dx] >> (8 - bit)) & 1,
  );
}

/**
 * @param {Circuit} a
 * @param {Circuit} b
 */
export const sameCircuit = (a, b) =>
  a.rule === b.rule && a.district === b.district && (a.wiring === b.wiring || String(a.wiring) === String(b.wiring));

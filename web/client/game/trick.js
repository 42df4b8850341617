// The methods that Learn teaches, as advice on one press at a time.
/** @import { Cell } from "../protocol/types.js" */
/** @import { Circuit } from "./circuit.js" */
/** @import { Grid } from "./grid.js" */
import { cellName } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { Chaser, MAX_CHASED_SIDE } from "./chase.js";

/** @typedef {{ cell: Cell, text: string }} Advice a press and its reason */
/** @typedef {(grid: Grid) => Advice | undefined} Adviser it follows one board, up to the dark */

/**
 * Whether help is due: at twice par, and no sooner than two presses past it.
 * @param {number} presses
 * @param {number} par
 */
export const isStuck = (presses, par) => presses >= Math.max(2 * par, par + 2);

/**
 * @param {Circuit} circuit
 * @param {{ width: number, height: number }} size
 * @returns {Adviser | undefined} undefined where people have no method
 */
export function trickFor({ rule, district }, { width, height }) {
  if (district || Math.max(width, height) > MAX_CHASED_SIDE) return undefined;
  if (rule === "rect") return adviseLastLight;
  return rule === "cross" ? chaseAdviser(new Chaser()) : undefined;
}

/**
 * @param {Chaser} chaser
 * @returns {Adviser}
 */
export const chaseAdviser = (chaser) => (grid) => {
  const cell = chaser.next(grid);
  if (!cell) return undefined;
  if (chaser.lookedUp) return { cell, text: phrase("trick.top", { column: cell.x + 1 }) };
  return { cell, text: phrase("trick.under", { row: cell.y, cell: cellName(cell) }) };
};

/** @type {Adviser} */
function adviseLastLight({ cells, width }) {
  const last = cells.lastIndexOf(1);
  const cell = { x: last % width, y: Math.floor(last / width) };
  return last < 0 ? undefined : { cell, text: phrase("trick.last", { cell: cellName(cell) }) };
}

/** @param {Cell | undefined} cell one of a known solution, for which there is no reason to give */
export const plainAdvice = (cell) => cell && { cell, text: phrase("trick.press", { cell: cellName(cell) }) };

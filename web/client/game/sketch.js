// Changes to a board that is being drawn. Each gives a new sketch.
/** @import { Cell, Rule } from "../protocol/types.js" */
import { SHAPES } from "../protocol/tables.js";
import { isHole, isOnBoard, isWirable, NEIGHBOURS, wiresOf } from "./circuit.js";
import { Grid } from "./grid.js";

/** @typedef {{ grid: Grid, rule: Rule, wiring?: number[], district?: number }} Sketch */
/** @typedef {Sketch & { wiring: number[] }} WiredSketch */

/** @param {Grid} grid */
const cellsOf = ({ width, cells }) => Array.from(cells, (_, i) => ({ x: i % width, y: Math.floor(i / width) }));

/**
 * The sketch with a wiring, which is its rule's own where the rule fits into one.
 * @param {Sketch} sketch
 * @returns {WiredSketch}
 */
export function wired({ grid, rule, wiring }) {
  const { pattern } = SHAPES[isWirable(rule) && rule !== "wired" ? rule : "cross"];
  return { grid, rule: "wired", wiring: wiring ?? Array.from(grid.cells, () => pattern) };
}

/**
 * Whether every press does the same on two sketches of one size.
 * @param {Sketch} a
 * @param {Sketch} b
 */
export function sameWires(a, b) {
  const spelt = (/** @type {WiredSketch} */ { grid, wiring }) =>
    cellsOf(grid)
      .map((cell) =>
        wiresOf(wiring, grid, cell)
          .map(({ bit }) => bit)
          .join(""),
      )
      .join();
  return a.grid.width === b.grid.width && spelt(wired(a)) === spelt(wired(b));
}

/**
 * @param {Sketch} sketch
 * @param {Cell} cell
 * @param {boolean} lit
 * @returns {Sketch}
 */
export function withLight(sketch, { x, y }, lit) {
  const { grid, wiring } = sketch;
  const changes = grid.isLit(x, y) !== lit && !isHole(wiring, grid, { x, y });
  return { ...sketch, grid: changes ? grid.clone().press("single", x, y) : grid };
}

/**
 * A hole has no light, and so stays dark.
 * @param {Grid} grid
 * @param {number[]} [wiring]
 */
export const inverted = (grid, wiring) =>
  cellsOf(grid).reduce(
    (each, { x, y }) => (isHole(wiring, grid, { x, y }) ? each : each.press("single", x, y)),
    grid.clone(),
  );

/**
 * @param {Sketch} sketch
 * @param {Cell} cell
 * @returns {Sketch}
 */
export function withHole(sketch, cell) {
  const { grid, rule, wiring: old } = wired(withLight(sketch, cell, false));
  const wiring = old.with(cell.y * grid.width + cell.x, 0);
  for (const { index, back } of around(grid, cell)) wiring[index] &= ~back;
  return { grid, rule, wiring };
}

/**
 * Fills a hole with the light and the wires that it had. If that undoes the last change to the wires, the rule comes
 * back too. A cell that was always a hole gets the board's commonest pattern.
 * @param {Sketch} sketch
 * @param {Cell} cell
 * @param {Sketch} [uncut] the sketch before holes were cut into it
 * @returns {Sketch}
 */
export function withoutHole(sketch, cell, uncut = sketch) {
  const { grid, rule, wiring: old } = wired(sketch);
  const [wiring, here] = [[...old], cell.y * grid.width + cell.x];
  const usual = commonestPattern(grid, old);
  const model = isHole(uncut.wiring, grid, cell) ? old.map(() => usual) : wired(uncut).wiring;
  for (const { near, index, out, back } of around(grid, cell)) {
    if (index !== here && isHole(old, grid, near)) continue;
    wiring[here] |= model[here] & out;
    wiring[index] |= model[index] & back;
  }
  const filled = withLight({ grid, rule, wiring }, cell, uncut.grid.isLit(cell.x, cell.y));
  return sameWires(filled, uncut) ? { ...uncut, grid: filled.grid } : filled;
}

/**
 * The cells that a cell can be wired to, itself too, with the bits of the wires out to each and back.
 * @param {Grid} grid
 * @param {Cell} cell
 */
const around = (grid, { x, y }) =>
  NEIGHBOURS.map(({ bit, dx, dy }) => {
    const near = { x: x + dx, y: y + dy };
    return { near, index: near.y * grid.width + near.x, out: 1 << bit, back: 1 << (8 - bit) };
  }).filter(({ near }) => isOnBoard(grid, near));

/**
 * The wires that most cells have, of those that could have them.
 * @param {Grid} grid
 * @param {number[]} wiring
 */
function commonestPattern(grid, wiring) {
  const votes = NEIGHBOURS.map(() => 0);
  for (const cell of cellsOf(grid).filter((each) => !isHole(wiring, grid, each))) {
    for (const { near, out } of around(grid, cell)) {
      if (!isHole(wiring, grid, near)) votes[Math.log2(out)] += wiring[cell.y * grid.width + cell.x] & out ? 1 : -1;
    }
  }
  return votes.reduce((pattern, vote, bit) => (vote > 0 ? pattern | (1 << bit) : pattern), 0) || SHAPES.cross.pattern;
}

/**
 * @param {Sketch} sketch
 * @param {Cell} cell
 * @param {number} pattern
 * @returns {Sketch}
 */
export function withPattern(sketch, { x, y }, pattern) {
  const { grid, rule, wiring } = wired(sketch);
  return { grid, rule, wiring: wiring.with(y * grid.width + x, pattern) };
}

/**
 * The sketch on another size, anchored at its top left corner. New cells are dark, and wired as most others are.
 * @param {Sketch} sketch
 * @param {number} width
 * @param {number} height
 * @returns {Sketch}
 */
export function resized(sketch, width, height) {
  const cells = cellsOf(new Grid(width, height));
  const isOld = (/** @type {Cell} */ cell) => isOnBoard(sketch.grid, cell);
  const lights = Uint8Array.from(cells, (cell) => Number(isOld(cell) && sketch.grid.isLit(cell.x, cell.y)));
  const [grid, old] = [new Grid(width, height, lights), sketch.wiring];
  if (!old) return { ...sketch, grid };
  // Bits that pointed off the old board must not come alive.
  const wiring = cells.map((cell) =>
    isOld(cell) ? wiresOf(old, sketch.grid, cell).reduce((sum, { bit }) => sum | (1 << bit), 0) : 0,
  );
  /** @type {Sketch} */
  const holed = { ...sketch, grid, wiring };
  return cells.filter((cell) => !isOld(cell)).reduce((each, cell) => withoutHole(each, cell), holed);
}

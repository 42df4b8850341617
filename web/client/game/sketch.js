// Changes to a board that is being drawn. Each gives a new sketch.
/** @import { Cell, Rule } from "../protocol/types.js" */
import { SHAPES } from "../protocol/tables.js";
import { isHole, isOnBoard, isWirable, NEIGHBOURS, wiresOf } from "./circuit.js";
import { Grid } from "./grid.js";

/** @typedef {{ grid: Grid, wiring?: number[] }} Sketch */

/**
 * The sketch with a wiring, which is the rule's own where the rule fits into one.
 * @param {Sketch} sketch
 * @param {Rule} rule
 */
export const wired = ({ grid, wiring }, rule) => ({
  grid,
  wiring: wiring ?? Array.from(grid.cells, () => SHAPES[isWirable(rule) && rule !== "wired" ? rule : "cross"].pattern),
});

/**
 * @param {Sketch} sketch
 * @param {Cell} cell
 * @param {boolean} lit
 * @returns {Sketch}
 */
export function withLight({ grid, wiring }, { x, y }, lit) {
  const changes = grid.isLit(x, y) !== lit && !isHole(wiring, grid, { x, y });
  return { grid: changes ? grid.clone().press("single", x, y) : grid, wiring };
}

/**
 * Cuts a cell out, or puts it back as a cross that its neighbours reach too.
 * @param {Required<Sketch>} sketch
 * @param {Cell} cell
 * @param {boolean} hole
 */
export function withHole(sketch, { x, y }, hole) {
  if (isHole(sketch.wiring, sketch.grid, { x, y }) === hole) return sketch;
  const [{ grid }, wiring] = [withLight(sketch, { x, y }, false), [...sketch.wiring]];
  const here = y * grid.width + x;
  wiring[here] = 0;
  for (const { bit, dx, dy } of NEIGHBOURS) {
    const near = { x: x + dx, y: y + dy };
    if (!isOnBoard(grid, near)) continue;
    const [there, back] = [near.y * grid.width + near.x, 1 << (8 - bit)];
    if (hole) wiring[there] &= ~back;
    else if ((SHAPES.cross.pattern >> bit) & 1 && (there === here || !isHole(sketch.wiring, grid, near))) {
      wiring[here] |= 1 << bit;
      wiring[there] |= back;
    }
  }
  return { grid, wiring };
}

/**
 * @param {Required<Sketch>} sketch
 * @param {Cell} cell
 * @param {number} pattern
 */
export function withPattern({ grid, wiring }, { x, y }, pattern) {
  return { grid, wiring: wiring.map((old, i) => (i === y * grid.width + x ? pattern : old)) };
}

/**
 * The sketch on another size, anchored at its top left corner. New cells are dark crosses.
 * @param {Sketch} sketch
 * @param {number} width
 * @param {number} height
 * @returns {Sketch}
 */
export function resized(sketch, width, height) {
  const cells = Array.from({ length: width * height }, (_, i) => ({ x: i % width, y: Math.floor(i / width) }));
  const isOld = (/** @type {Cell} */ cell) => isOnBoard(sketch.grid, cell);
  const grid = new Grid(
    width,
    height,
    Uint8Array.from(cells, (cell) => Number(isOld(cell) && sketch.grid.isLit(cell.x, cell.y))),
  );
  const old = sketch.wiring;
  if (!old) return { grid };
  // Bits that pointed off the old board must not come alive.
  const wiring = cells.map((cell) =>
    isOld(cell) ? wiresOf(old, sketch.grid, cell).reduce((sum, { bit }) => sum | (1 << bit), 0) : 0,
  );
  return cells.filter((cell) => !isOld(cell)).reduce((each, cell) => withHole(each, cell, false), { grid, wiring });
}

// Chasing the lights under the cross rule, as a person does it.
/** @import { Cell } from "../protocol/types.js" */
/** @import { Grid } from "./grid.js" */

/** Every top row is tried, which is quick up to this width. */
export const MAX_CHASED_SIDE = 12;

/**
 * The press under the first light that is not in the bottom row.
 * @param {Grid} grid
 * @returns {Cell | undefined}
 */
export function chasePress(grid) {
  const first = grid.cells.indexOf(1);
  const y = Math.floor(first / grid.width) + 1;
  return first >= 0 && y < grid.height ? { x: first % grid.width, y } : undefined;
}

/**
 * The fewest columns to press in the top row so that a chase ends in the dark, or undefined if none does.
 * @param {Grid} grid
 */
export function topPresses(grid) {
  const columns = [...Array(grid.width).keys()];
  // A row is a number, with a bit for each column.
  const rows = grid.rows().map((row) => Number.parseInt([...row].reverse().join(""), 2));
  const all = 2 ** grid.width - 1;
  /** @param {number} top */
  const clears = (top) => {
    let [above, here] = [0, top];
    for (const lights of rows) [above, here] = [here, (lights ^ above ^ here ^ (here << 1) ^ (here >> 1)) & all];
    return here === 0;
  };
  const choices = [...Array(all + 1).keys()].filter(clears).map((top) => columns.filter((x) => top & (1 << x)));
  return choices.sort((a, b) => a.length - b.length).at(0);
}

/** Follows one player's board, and knows the chase's next press whatever they have pressed. */
export class Chaser {
  /** The bottom row for which the top row is being pressed, or "". */
  lookedUp = "";

  /**
   * @param {Grid} grid
   * @returns {Cell | undefined}
   */
  next(grid) {
    const [down, top = []] = [chasePress(grid), topPresses(grid)];
    if (!down) this.lookedUp = grid.rows()[grid.height - 1];
    if (top.length === 0) this.lookedUp = "";
    return this.lookedUp ? { x: top[0], y: 0 } : down;
  }
}

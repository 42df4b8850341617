// Chasing the lights on the classic 5×5 board, as a person does it.
/** @import { Cell } from "../protocol/types.js" */
import { Grid } from "../game/grid.js";

export const SIDE = 5;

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

/** @param {Grid} grid */
export const bottomRow = (grid) => grid.rows()[grid.height - 1];

/**
 * For each bottom row that a chase can leave, the fewest columns to press in the top row. Presses that
 * put a pattern on a dark board also take it away, so trying every top row finds them all.
 * @type {Map<string, number[]>}
 */
export const TOP_PRESSES = new Map();

for (let choice = 1; choice < 2 ** SIDE; choice++) {
  const columns = [...Array(SIDE).keys()].filter((x) => choice & (1 << x));
  const grid = columns.reduce((grid, x) => grid.press("cross", x, 0), new Grid(SIDE, SIDE));
  for (let next = chasePress(grid); next; next = chasePress(grid)) grid.press("cross", next.x, next.y);
  const known = TOP_PRESSES.get(bottomRow(grid));
  if (grid.litCount() && columns.length < (known?.length ?? SIDE)) TOP_PRESSES.set(bottomRow(grid), columns);
}

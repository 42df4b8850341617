/** @import { Area } from "./circuit.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Cell } from "../protocol/types.js" */

/** @typedef {Area & { index: number, ring: number, done: boolean }} District ring 0 is at the city's edge */

/**
 * A city's districts, row by row.
 * @param {Grid} grid
 * @param {number} side
 * @returns {District[]}
 */
export function districtsOf(grid, side) {
  const [across, down] = [grid.width / side, grid.height / side];
  return Array.from({ length: across * down }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    const area = { left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side };
    return {
      ...area,
      index,
      ring: Math.min(column, row, across - 1 - column, down - 1 - row),
      done: grid.isDark(area),
    };
  });
}

/**
 * The index of the district that holds a point.
 * @param {Cell} point
 * @param {number} width the city's
 * @param {number} side a district's
 */
export const indexAt = ({ x, y }, width, side) => Math.floor(y / side) * (width / side) + Math.floor(x / side);

/** @param {Area} area */
export const middleOf = ({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

/**
 * Where to work next: a lit district, as few people in it as can be, as near the easy edge as can be, and near by.
 * @param {District[]} districts
 * @param {Map<number, number>} crowds how many others work in each
 * @param {Cell} from
 * @returns {District | undefined}
 */
export function freeDistrict(districts, crowds, from) {
  const rank = (/** @type {District} */ district) => {
    const { x, y } = middleOf(district);
    return (crowds.get(district.index) ?? 0) * 1e6 + district.ring * 1e3 + Math.hypot(x - from.x, y - from.y);
  };
  return districts.filter(({ done }) => !done).sort((a, b) => rank(a) - rank(b))[0];
}

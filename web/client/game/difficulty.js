/** @import { Rule } from "../protocol/types.js" */
import { MAX_WIRED_SIDE } from "./circuit.js";

/**
 * A par that makes a board of this size easy or hard, if there is one on that side of the usual par.
 * The usual one is left to the server.
 * @param {string} level
 * @param {Rule} rule
 * @param {number} width
 * @param {number} height
 */
export function parFor(level, rule, width, height) {
  const [span, area] = [width + height, width * height];
  const usual = Math.max(1, Math.floor(Math.min(span * 0.75, area / 3)));
  if (level === "easy")
    return Math.min(usual - 1, Math.max(1, Math.floor(Math.min(span * 0.4, area / 5)))) || undefined;
  // Under the diagonal rule, a small board falls into parts that need few presses.
  if (rule === "diagonal" && area < 25) return undefined;
  // A small torus has so many solutions that none of its boards needs many presses.
  const [most, noneHarder] =
    rule === "torus" ? [area * 0.34, area === 9 || area === 18] : [area * 0.42, area <= (rule === "cross" ? 2 : 1)];
  if (level !== "hard" || noneHarder) return undefined;
  return Math.max(usual + 1, Math.floor(Math.min(span * 1.25, most)));
}

/** From this side on, a shared board is better as a city. Otherwise it is a field of lone crosses. */
export const CITY_FROM = 15;

/**
 * The sides of the districts that a board can be cut into, the best first.
 * @param {number} width
 * @param {number} height
 */
export const districtSides = (width, height) =>
  [5, 4, 6, 7, 8, 3].filter((side) => width % side === 0 && height % side === 0 && width * height > side * side);

/**
 * The settings of the next rung for someone who plays alone: one press more, and a larger board once this size is hard.
 * @param {{ rule: Rule, width: number, height: number, par: number }} board
 */
export function harder({ rule, width, height, par }) {
  const grows = par >= (parFor("hard", rule, width, height) ?? 0) && Math.max(width, height) < MAX_WIRED_SIDE;
  return { width: width + Number(grows), height: height + Number(grows), par: par + 1 };
}

/** @import { Rule } from "./types.js" */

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
  // A small torus has so many solutions that none of its boards needs many presses.
  const [most, noneHarder] =
    rule === "torus" ? [area * 0.34, area === 9 || area === 18] : [area * 0.42, area <= (rule === "rect" ? 1 : 2)];
  if (level !== "hard" || noneHarder) return undefined;
  return Math.max(usual + 1, Math.floor(Math.min(span * 1.25, most)));
}

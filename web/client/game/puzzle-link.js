/** @import { Rule } from "./types.js" */

import { Grid } from "./grid.js";
import { requireKnown } from "./known.js";

const MAX_SIDE = 256;
// Proxies refuse long paths, and never see a fragment.
const MAX_BITS_IN_PATH = 1400;

/**
 * The path of a page that holds this whole puzzle: /b/RULE-WxH-BITS, where BITS is the lights row by row,
 * high bit first, in base64url.
 * @param {Rule} rule
 * @param {Grid} grid
 */
export function puzzlePath(rule, grid) {
  const bytes = new Uint8Array(Math.ceil(grid.cells.length / 8));
  for (const [i, lit] of grid.cells.entries()) bytes[i >> 3] |= lit << (7 - (i & 7));
  const bits = btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `/b/${rule}-${grid.width}x${grid.height}-${bits.length > MAX_BITS_IN_PATH ? "#" : ""}${bits}`;
}

/**
 * @param {string} code what follows /b/, with any fragment
 * @returns {{ rule: Rule, grid: Grid } | undefined} undefined unless the code is whole and sound
 * @throws if its rule is not one of this release's
 */
export function readPuzzle(code) {
  // A fragment never reaches the server, which drops a sentence's punctuation from the rest of a link.
  const match = /^([a-z]+)-(\d{1,3})x(\d{1,3})-#?([\w-]+)[.,;:!?)\]]*$/.exec(code);
  if (!match) return undefined;
  requireKnown({ rule: match[1] });
  const rule = /** @type {Rule} */ (match[1]);
  const [width, height, bits] = [Number(match[2]), Number(match[3]), match[4]];
  if (Math.min(width, height) < (rule === "torus" ? 3 : 1) || Math.max(width, height) > MAX_SIDE) return undefined;
  if (bits.length !== Math.ceil((Math.ceil((width * height) / 8) * 4) / 3)) return undefined;
  const bytes = atob(bits.replaceAll("-", "+").replaceAll("_", "/"));
  const cells = new Uint8Array(width * height).map((_, i) => (bytes.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1);
  return { rule, grid: new Grid(width, height, cells) };
}

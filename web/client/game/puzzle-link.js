/** @import { Rule } from "../protocol/types.js" */

import { SHAPES } from "../protocol/tables.js";
import { Grid } from "./grid.js";
import { requireKnown } from "./known.js";

// Proxies refuse long paths, and never see a fragment.
const MAX_BITS_IN_PATH = 1400;
const WIRING_BITS = 9;

/** @typedef {{ rule: Rule, wiring?: number[] }} LinkedCircuit a link cannot hold districts */

/**
 * The path of a page that holds this whole puzzle: /b/RULE-WxH-LIGHTS, with ~WIRING after it if there is one.
 * @param {LinkedCircuit} circuit
 * @param {Grid} grid
 */
export function puzzlePath({ rule, wiring }, grid) {
  const bits = encode([...grid.cells], 1) + (wiring ? `~${encode(wiring, WIRING_BITS)}` : "");
  return `/b/${rule}-${grid.width}x${grid.height}-${bits.length > MAX_BITS_IN_PATH ? "#" : ""}${bits}`;
}

/**
 * @param {string} code what follows /b/, with any fragment
 * @returns {{ circuit: LinkedCircuit, grid: Grid } | undefined} undefined unless the code is whole and sound
 * @throws if its rule is not one of this release's
 */
export function readPuzzle(code) {
  // A fragment never reaches the server, which drops a sentence's punctuation from the rest of a link.
  const match = /^([a-z]+)-(\d{1,3})x(\d{1,3})-#?([\w-]+)(?:(?:~|%7[Ee])([\w-]+))?[.,;:!?)\]]*$/.exec(code);
  if (!match) return undefined;
  requireKnown({ rule: match[1] });
  const rule = /** @type {Rule} */ (match[1]);
  const [width, height, wired] = [Number(match[2]), Number(match[3]), rule === "wired"];
  if (Math.min(width, height) < SHAPES[rule].minSide || Math.max(width, height) > SHAPES[rule].maxSide)
    return undefined;
  const cells = decode(match[4], width * height, 1);
  const wiring = match[5] ? decode(match[5], width * height, WIRING_BITS) : undefined;
  if (!cells || (wired ? !wiring : match[5])) return undefined;
  return { circuit: wiring ? { rule, wiring } : { rule }, grid: new Grid(width, height, Uint8Array.from(cells)) };
}

/**
 * Numbers of so many bits each, high bit first, in unpadded base64url.
 * @param {number[]} numbers
 * @param {number} bits
 */
function encode(numbers, bits) {
  const bytes = new Uint8Array(Math.ceil((numbers.length * bits) / 8));
  for (let i = 0; i < numbers.length * bits; i++) {
    bytes[i >> 3] |= ((numbers[Math.floor(i / bits)] >> (bits - 1 - (i % bits))) & 1) << (7 - (i & 7));
  }
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/**
 * @param {string} text
 * @param {number} count
 * @param {number} bits
 * @returns {number[] | undefined} undefined if the text has another length
 */
function decode(text, count, bits) {
  if (text.length !== Math.ceil((Math.ceil((count * bits) / 8) * 4) / 3)) return undefined;
  const [bytes, numbers] = [
    atob(text.replaceAll("-", "+").replaceAll("_", "/")),
    Array.from({ length: count }, () => 0),
  ];
  for (let i = 0; i < count * bits; i++) {
    const at = Math.floor(i / bits);
    numbers[at] = 2 * numbers[at] + ((bytes.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1);
  }
  return numbers;
}

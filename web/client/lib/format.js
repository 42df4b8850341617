/** @import { Rule } from "../game/types.js" */

/** @type {Record<Rule, { name: string, summary: string }>} */
export const RULES = {
  cross: { name: "Cross", summary: "A press flips the light and its four neighbours." },
  rect: { name: "Rectangle", summary: "A press flips every light from the top left corner to it." },
  torus: { name: "Torus", summary: "As Cross, but the edges wrap around." },
};

/**
 * A duration as 1:05, or 1:05.3 with tenths.
 * @param {number} ms
 */
export function clock(ms, tenths = false) {
  const whole = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const text = hours ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
  return tenths ? `${text}.${Math.floor(Math.max(0, ms) / 100) % 10}` : text;
}

/** A number with its thousands marked. */
export const amount = new Intl.NumberFormat("en").format;

/**
 * @param {number} n
 * @param {string} one
 */
export const count = (n, one, many = `${one}s`) => `${amount(n)} ${n === 1 ? one : many}`;

/** @param {number} n */
export const presses = (n) => count(n, "press", "presses");

/** @param {number} n */
export function ordinal(n) {
  return n + (Math.floor(n / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][n % 10] ?? "th"));
}

/** @param {{ width: number, height: number, rule: Rule }} board */
export const boardTitle = ({ width, height, rule }) => `${width}×${height} ${RULES[rule]?.name ?? rule}`;

/** @param {{ par: number, par_exact: boolean }} puzzle */
export const parText = ({ par, par_exact }) => `${par_exact ? "" : "≤ "}${amount(par)}`;

/** @param {{ x: number, y: number }} cell */
export const cellName = ({ x, y }) => `row ${y + 1}, column ${x + 1}`;

/**
 * A user's text for use inside a sentence, where its writing direction must not spill over.
 * @param {string} text
 */
export const isolate = (text) => `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;

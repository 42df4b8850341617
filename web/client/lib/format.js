/** @import { Rule } from "../protocol/types.js" */

import { localName } from "./names.js";
import { amount, findPhrase, locale, phrase } from "./words.js";

/** @param {string} rule perhaps a later release's */
export const ruleName = (rule) => findPhrase(`rule.${rule}`) ?? rule;

/** @param {Rule} rule */
export const ruleSummary = (rule) => phrase(`rule.${rule}.about`);

/**
 * A duration as 1:05, or 1:05.3 with tenths.
 * @param {number} ms
 */
export function clock(ms, tenths = false) {
  const whole = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const text = hours ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
  const decimalMark = amount(0.5)[1];
  return tenths ? `${text}${decimalMark}${Math.floor(Math.max(0, ms) / 100) % 10}` : text;
}

/**
 * @param {number | string} at
 * @param {Intl.DateTimeFormatOptions} style
 */
export const dateText = (at, style) => new Date(at).toLocaleDateString(locale(), style);

/** @param {string} date as 2006-01-02, in UTC */
export const dayName = (date) => dateText(date, { dateStyle: "long", timeZone: "UTC" });

/** @param {number} share from 0 to 1 */
export const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @param {number} n */
export const presses = (n) => phrase("unit.presses", { n });

/** @param {number} n */
export const lightsOn = (n) => phrase("unit.lightsOn", { n });

/** @param {number} n */
export const playerCount = (n) => phrase("unit.players", { n });

/**
 * @param {number} n
 * @param {boolean} exact
 */
export const toGoText = (n, exact) => (exact ? "" : "≤ ") + phrase("unit.toGo", { n });

/**
 * How far a run has come. Where the fewest presses win, only a shortest solution is a way, so those are counted.
 * @param {string} goal
 * @param {{ percent?: number, toGo: number, exact: boolean }} run
 */
export const progressText = (goal, run) =>
  goal === "fewest" ? toGoText(run.toGo, run.exact) : percent((run.percent ?? 0) / 100);

/** @param {number} n */
export const ordinal = (n) => phrase("unit.ordinal", { n }, new Intl.PluralRules(locale(), { type: "ordinal" }));

/** @param {unknown[]} parts those that are there, as one text */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {unknown[]} parts those that are there, on one line */
export const facts = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {{ width: number, height: number, rule: Rule, district?: number }} board */
export function boardTitle({ width, height, rule, district }) {
  const title = `${width}×${height} ${ruleName(rule)}`;
  return district ? phrase("board.city", { board: title }) : title;
}

/** @param {{ par: number, par_exact: boolean }} puzzle */
export const parText = ({ par, par_exact }) => `${par_exact ? "" : "≤ "}${amount(par)}`;

/** @param {{ x: number, y: number }} cell */
export const cellName = ({ x, y }) => phrase("board.cell", { row: y + 1, column: x + 1 });

/**
 * A user's text for use inside a sentence, where its writing direction must not spill over.
 * @param {string} text
 */
export const isolate = (text) => `\u2068${localName(text).replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;

/**
 * People's names as a list for a sentence, with a count for any past the third.
 * @param {{ name: string }[]} people
 * @param {number} [total] how many there are, if these are only the first
 */
export function names(people, total = people.length) {
  const named = people.slice(0, 3).map(({ name }) => isolate(name));
  if (total > named.length) named.push(phrase("unit.others", { n: total - named.length }));
  return new Intl.ListFormat(locale()).format(named);
}

/**
 * Whole seconds until a moment on the server's clock.
 * @param {number | undefined} at
 * @param {number} now
 */
export const secondsUntil = (at, now) => Math.max(0, Math.ceil(((at ?? 0) - now) / 1000));

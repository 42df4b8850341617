// Every word on a page comes from the catalogue of its language, under words/. The server sends a page only the
// keys that its script names, so a key is written out whole, or begins with a fixed part.

/** @import { Phrase } from "../words/en/index.js" */

/** @typedef {keyof typeof import("../words/en/index.js").default} Key */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ locale: string, phrases: Record<string, Phrase | undefined> }} Words */

/** @type {Words} */
let words = { locale: "en", phrases: {} };
let numbers = new Intl.NumberFormat(words.locale);
let plurals = new Intl.PluralRules(words.locale);

/** @param {Words} chosen */
export function useWords(chosen) {
  words = chosen;
  numbers = new Intl.NumberFormat(chosen.locale);
  plurals = new Intl.PluralRules(chosen.locale);
}

export const locale = () => words.locale;

/** @param {number} n written as the language does */
export const amount = (n) => numbers.format(n);

/**
 * A phrase with its `{placeholders}` filled in. Call it as the page runs, since a module loads before the words do.
 * @param {Key} key
 * @param {Values} [values]
 * @param {Intl.PluralRules} [forms] what chooses among the phrase's forms
 */
export function phrase(key, values, forms) {
  return findPhrase(key, values, forms) ?? key;
}

/**
 * As `phrase`, for a key that comes from the server and may be a later release's.
 * @param {string} key
 * @param {Values} [values]
 */
export function findPhrase(key, values = {}, forms = plurals) {
  const found = words.phrases[key];
  const text = typeof found === "object" ? (found[forms.select(Number(values.n))] ?? found.other) : found;
  return text?.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name] ?? "…";
    return typeof value === "number" ? amount(value) : value;
  });
}

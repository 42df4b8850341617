// The server makes up names in English. A page shows them in its own language.
import { findPhrase, phrase } from "./words.js";

/**
 * @param {string} list of words, each of them `English` or `English=own`
 * @param {string} word
 */
function translate(list, word) {
  return list
    .split(" ")
    .map((pair) => pair.split("="))
    .find(([english]) => english === word)
    ?.at(-1);
}

/** @param {string} name */
function madeUpParts(name) {
  const [, first = "", second = ""] = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  const shade = first && translate(phrase("name.shades"), first);
  const creature = shade && translate(phrase("name.creatures"), second);
  return creature ? { shade, creature } : undefined;
}

/** @param {string} name */
export const isMadeUp = (name) => madeUpParts(name) !== undefined;

/** @param {string} name is left as it is if a person chose it */
export function localName(name) {
  if (name === "Deleted player") return findPhrase("standings.deleted") ?? name;
  const [parts, bot] = [madeUpParts(name), /^([A-Z][a-z]+) bot$/.exec(name)?.[1]];
  if (parts) return phrase("name.madeUp", parts);
  return (bot && findPhrase(`name.bot.${bot.toLowerCase()}`)) || name;
}

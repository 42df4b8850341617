/** @import { Rule } from "../protocol/types.js" */

import { h } from "../lib/dom.js";
import { ruleSummary, sentences } from "../lib/format.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { rulePicture } from "./rule-picture.js";

/**
 * The rule in a picture and a sentence, and what par is, for someone who has not yet won a board under that rule.
 * @param {Rule} rule
 */
export function intro(rule) {
  if (load().wonRules?.includes(rule)) return undefined;
  const text = sentences(ruleSummary(rule), phrase("intro.par"));
  return h("div", { class: "intro" }, rulePicture(rule), h("p", { class: "muted" }, text));
}

/** @param {Rule} rule needs no more introduction */
export function noteWin(rule) {
  save({ wonRules: [...new Set([...(load().wonRules ?? []), rule])] });
}

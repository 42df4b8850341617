import { assign, h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { icon } from "./icons.js";
/**
 * Three stars, of which `earned` are lit.
 * @param {number} earned
 */
export function starRow(earned) {
  const stars = [0, 1, 2].map((index) =>
    assign(icon("star"), { class: index < earned ? "icon earned" : "icon", "--index": index }),
  );
  return h("span", { class: "stars", role: "img", "aria-label": phrase("stars.label", { n: earned }) }, stars);
}

import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { SIDE, TOP_PRESSES } from "./lessons.js";

/**
 * @param {"lit" | "pressed"} kind
 * @param {string} label
 * @param {number[]} columns
 */
function strip(kind, label, columns) {
  const lamps = Array.from({ length: SIDE }, (_, x) => h("i", { class: columns.includes(x) && kind }));
  const name = `${label} ${columns.map((x) => x + 1).join(", ")}`;
  return h("span", { class: "strip", role: "img", "aria-label": name }, lamps);
}

/**
 * What to press in the top row for each bottom row.
 * @param {string} current the bottom row to point out, if any
 */
export function lookupTable(current) {
  const rows = [...TOP_PRESSES].map(([bottom, columns]) => {
    const lit = [...bottom].flatMap((light, x) => (light === "1" ? [x] : []));
    return h(
      "li",
      { "aria-current": bottom === current },
      strip("lit", phrase("learn.bottomLit"), lit),
      h("span", { "aria-hidden": true }, "→"),
      strip("pressed", phrase("learn.pressTop"), columns),
    );
  });
  return [h("h2", { class: "eyebrow" }, phrase("learn.lookup")), h("ul", { class: "lookup plain" }, rows)];
}

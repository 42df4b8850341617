/** @import { Rule } from "../game/types.js" */
import { h } from "../lib/dom.js";
import { RULES } from "../lib/format.js";
import { openDialog } from "./dialog.js";
import { rulePicture } from "./rule-picture.js";

const KEYS = [
  ["Arrows", "Move; with Shift, by ten"],
  ["Space", "Press; Enter too"],
  ["N", "Go to the next lit light"],
  ["R", "Read the row to a screen reader"],
  ["U", "Undo your last press"],
  ["H", "Take a hint"],
  ["M", "Say “look here”; or hold a light, or right-click it"],
  ["+ − 0", "Zoom a large board; or pinch, or scroll"],
];

/** @param {Rule} rule */
export function openHelp(rule) {
  const goal = `Turn off every light. ${RULES[rule].summary} Par is the fewest presses that do it.`;
  const rows = KEYS.map(([key, does]) => h("tr", {}, h("th", { scope: "row" }, h("kbd", {}, key)), h("td", {}, does)));
  openDialog(
    "How to play",
    h("div", { class: "help-rule" }, rulePicture(rule), h("p", {}, goal)),
    h("a", { href: "/learn", target: "_blank" }, "Learn to clear any board, in a new tab"),
    h("table", { class: "help-keys" }, h("caption", { class: "eyebrow" }, "Keys"), h("tbody", {}, rows)),
  );
}

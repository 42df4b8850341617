/** @import { Rule } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { ruleSummary } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { rulePicture } from "./rule-picture.js";

const keys = () => [
  [phrase("help.arrows"), phrase("help.move")],
  [phrase("help.space"), phrase("help.press")],
  ["N", phrase("help.nextLit")],
  ["R", phrase("help.readRow")],
  ["A", phrase("help.readAll")],
  ["T", phrase("help.standings")],
  ["U", phrase("help.undo")],
  ["H", phrase("help.hint")],
  ["M", phrase("help.mark")],
  ["S", phrase("help.show")],
  ["F, G", phrase("help.city")],
  ["+ − 0", phrase("help.zoom")],
];

/** @param {Rule} rule */
export function openHelp(rule) {
  const goal = phrase("help.goal", { rule: ruleSummary(rule) });
  const rows = keys().map(([key, does]) =>
    h("tr", {}, h("th", { scope: "row" }, h("kbd", {}, key)), h("td", {}, does)),
  );
  openDialog(
    phrase("help.title"),
    h("div", { class: "help-rule" }, rulePicture(rule), h("p", {}, goal)),
    h("a", { href: url("/learn"), target: "_blank" }, phrase("help.learn")),
    h("table", { class: "help-keys" }, h("caption", { class: "eyebrow" }, phrase("help.keys")), h("tbody", {}, rows)),
  );
}

/** @import { Row } from "../protocol/groups.js" */
import { h } from "../lib/dom.js";
import { amount, phrase } from "../lib/words.js";
import { playerName } from "../ui/controls.js";
import { tableCard } from "../ui/table.js";

/**
 * @param {Row[]} rows
 * @param {number} viewer their number as a member
 * @param {{ played: string, scored?: boolean }} columns what `played` counts, and whether there are points and places
 */
export function memberTable(rows, viewer, { played, scored = true }) {
  if (rows.length === 0) return h("p", { class: "card muted" }, phrase("group.noRows"));
  const titles = [scored && phrase("race.place"), phrase("header.name"), scored && phrase("standings.points"), played];
  const lines = rows.map((row) =>
    h(
      "tr",
      { class: row.member === viewer && "mine" },
      scored && h("td", {}, row.place ? amount(row.place) : "–"),
      h("th", { scope: "row" }, playerName(row)),
      scored && h("td", {}, h("b", {}, amount(row.points))),
      h("td", {}, amount(row.played)),
    ),
  );
  return tableCard(phrase("standings.title"), titles, h("tbody", { class: "members" }, lines));
}

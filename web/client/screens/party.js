/** @import { Room } from "../protocol/types.js" */
import { leaderList } from "../event/leaders.js";
import { podium } from "../event/podium.js";
import { h } from "../lib/dom.js";
import { clock, facts, ordinal, percent, presses } from "../lib/format.js";
import { amount, phrase } from "../lib/words.js";

/**
 * The standings after a party's round, or its podium, and what the round has brought the viewer.
 * @param {Room} room
 * @param {string} [viewer]
 */
export function partyResult({ series, results = [], goal }, viewer) {
  const rows = series?.points ?? [];
  const nameOf = (/** @type {{ name: string }} */ { name }) => name;
  const own = results.find(({ id }) => id === viewer);
  const outcome =
    own?.status === "cleared"
      ? goal === "fewest"
        ? presses(own.presses)
        : clock(own.time_ms ?? 0, true)
      : own?.percent && percent(own.percent / 100);
  const listed = series?.over ? rows.slice(3) : rows;
  const rest = listed.length > 0 && leaderList(listed, nameOf);
  return [
    series?.over && h("div", { class: "party-podium" }, podium(rows, nameOf)),
    series?.over && rest,
    own &&
      h(
        "p",
        { class: "note" },
        facts(own.presses > 0 && phrase("party.thisRound", { place: ordinal(own.place ?? 0) }), outcome),
        " ",
        h("b", { class: "good" }, `+${amount(own.points ?? 0)}`),
      ),
    !series?.over && rest,
  ];
}

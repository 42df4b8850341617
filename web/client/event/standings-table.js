/** @import { RoundScore, Standing } from "../protocol/types.js" */

import { byNumber } from "../game/field.js";
import { Namesakes } from "../game/namesakes.js";
import { fill, h } from "../lib/dom.js";
import { clock, facts, percent, presses, toGoText } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { amount, phrase } from "../lib/words.js";
import { button, playerName } from "../ui/controls.js";
import { tableCard } from "../ui/table.js";

const ROWS_AT_A_TIME = 100;

/**
 * Everyone's points, round by round, each with its replay. The viewer's own row is always there.
 * @param {Standing[]} rows
 * @param {number} rounds
 * @param {"status.round" | "challenge.boardNumber"} [column] what a round is called
 */
export function standingsTable(rows, rounds, column = "status.round") {
  const names = new Namesakes().meet(rows.map(byNumber));
  const [teams, own] = [rows.some(({ team }) => team), currentGuest()?.id];
  const numbers = Array.from({ length: rounds }, (_, i) => i + 1);
  const titles = [
    phrase("race.place"),
    phrase("race.racer"),
    phrase("standings.points"),
    teams && phrase("standings.team"),
    ...numbers.map((n) =>
      column === "status.round" ? phrase("status.round", { n }) : phrase("challenge.boardNumber", { n }),
    ),
  ];
  const body = h("tbody");
  let shown = 0;

  /** @param {Standing} row */
  const line = (row) => {
    const name = names.nameOf(byNumber(row).id) || phrase("standings.deleted");
    return h(
      "tr",
      { class: row.id === own && "mine" },
      h("td", {}, amount(row.place)),
      h("th", { scope: "row" }, playerName({ id: row.id, name })),
      h("td", {}, h("b", {}, amount(row.points))),
      teams && h("td", {}, row.team),
      numbers.map((n) => h("td", {}, scoreCell(row.rounds?.[n - 1], row.out_in === n))),
    );
  };
  const showMore = () => {
    shown += ROWS_AT_A_TIME;
    fill(body, rows.filter(({ id }, index) => index < shown || id === own).map(line));
    more.hidden = shown >= rows.length;
  };
  const more = button(phrase("home.more"), showMore);
  showMore();
  return h("div", { class: "stack" }, tableCard(phrase("standings.title"), titles, body), more);
}

/**
 * @param {RoundScore | undefined} score
 * @param {boolean} droppedOut
 */
function scoreCell(score, droppedOut) {
  if (!score || score.absent) return "–";
  const { points, replay, cleared, time_ms = 0, to_go } = score;
  const shortfall = score.percent ? percent(score.percent / 100) : to_go !== undefined && toGoText(to_go, true);
  const detail = facts(
    cleared ? facts(clock(time_ms, true), presses(score.presses)) : shortfall,
    !cleared && score.too_fast && phrase("unranked.too_fast"),
    score.struck && phrase("unranked.struck"),
    droppedOut && phrase("host.out"),
  );
  return [
    replay ? h("a", { href: url(`/replay/${replay}`), title: phrase("replay.title") }, amount(points)) : amount(points),
    h("small", { class: "muted" }, detail),
  ];
}

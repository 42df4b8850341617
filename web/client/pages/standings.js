/** @import { PlaylistItem, Scoring, Standing, TeamStanding } from "../protocol/types.js" */

import { read } from "../compete/shared.js";
import { offerCsv } from "../event/csv.js";
import { teamList } from "../event/leaders.js";
import { standingsTable } from "../event/standings-table.js";
import { fill, h } from "../lib/dom.js";
import { dateText, facts, isolate, sentences } from "../lib/format.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { hasWinner, whatDecides, whyNoWinner } from "../modes/event.js";
import { roundTerms, roundTitle } from "../playlist/round.js";
import { button, copyLink, linkButton } from "../ui/controls.js";

/**
 * An event's standings, which outlive its room.
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function standings(main, id) {
  /** @type {{ over: boolean, scoring: Scoring, at: number, playlist: PlaylistItem[], rows: Standing[], teams?: TeamStanding[], title?: string, group?: string }} */
  const { over, scoring, at, playlist, rows, teams, title: own, group } = await read(`/standings/${id}`);
  const played = rows[0]?.rounds?.length ?? 0;
  const title = own ? isolate(own) : phrase("standings.title");
  const stage = over ? phrase("standings.final") : phrase("standings.after", { played, rounds: playlist.length });
  setTitle(title);
  main.className = "stack";
  fill(
    main,
    h(
      "div",
      {},
      h("h1", {}, title),
      h(
        "p",
        { class: "muted" },
        facts(
          stage,
          phrase(scoring === "knockout" ? "settings.scoring.knockout" : "settings.scoring.points"),
          dateText(at, { dateStyle: "long" }),
        ),
      ),
    ),
    h(
      "div",
      { class: "row" },
      group && linkButton(phrase("group.back"), `/g/${group}`, { class: "small" }),
      !over && button(phrase("problem.reload"), () => location.reload(), { icon: "restart", class: "small" }),
      button(phrase("copy.link"), () => copyLink(`/standings/${id}`), { icon: "link", class: "small" }),
      button(phrase("standings.csv"), () => offerCsv(`/standings/${id}`), { icon: "download", class: "small" }),
    ),
    over && !hasWinner(rows) && h("p", {}, `${phrase("race.nobodyWon")}. ${whyNoWinner(scoring)}`),
    teams && teams.length > 0 && teamList(teams),
    standingsTable(rows, played),
    h("p", { class: "muted fine" }, sentences(whatDecides({ scoring, teams }), phrase("standings.ties"))),
    h(
      "ol",
      { class: "plain muted fine" },
      playlist.map((item, i) => h("li", {}, `${i + 1}. ${facts(roundTitle(item), roundTerms(item))}`)),
    ),
  );
}

/** @import { Scoring, Standing, TeamStanding } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { amount, phrase } from "../lib/words.js";
import { survivalOf, teamName } from "../modes/event.js";
import { playerName, seatColor } from "../ui/controls.js";

/** @typedef {Pick<Standing, "place" | "previous_place" | "points" | "team" | "out_in"> & { id?: string }} Placed */

/** @param {number | undefined} team */
export const teamColor = (team) => (team ? seatColor(team - 1) : "var(--lamp)");

/**
 * The top of the standings, with how far each racer has moved.
 * @template {Placed} Row
 * @param {Row[]} leaders
 * @param {(racer: Row) => string} nameOf
 * @param {Scoring} [scoring]
 */
export function leaderList(leaders, nameOf, scoring) {
  const rows = leaders.map((racer) => {
    const gained = (racer.previous_place ?? racer.place) - racer.place;
    const n = Math.abs(gained);
    const label = gained > 0 ? phrase("standings.up", { n }) : phrase("standings.down", { n });
    const move = h(
      "span",
      { class: gained > 0 ? "good" : "muted", role: n > 0 && "img", "aria-label": n > 0 ? label : undefined },
      n > 0 && `${gained > 0 ? "▲" : "▼"}${n}`,
    );
    const props = {
      "--seat": teamColor(racer.team),
      "--from": Math.max(-3, Math.min(6, gained)),
      class: racer.out_in && "out",
    };
    return h(
      "li",
      props,
      h("b", {}, racer.place),
      playerName({ id: racer.id, name: nameOf(racer) }),
      move,
      scoring === "knockout" ? h("small", {}, survivalOf(racer)) : h("b", {}, amount(racer.points)),
    );
  });
  return h("ol", { class: "plain leaders", "aria-label": phrase("standings.title") }, rows);
}

/** @param {TeamStanding[]} teams */
export function teamList(teams) {
  const rows = teams.map(({ place, team, points }) =>
    h(
      "li",
      { "--seat": teamColor(team) },
      h("b", {}, place),
      h("span", {}, teamName(team)),
      h("span"),
      h("b", {}, amount(points)),
    ),
  );
  return h("ol", { class: "plain leaders teams", "aria-label": phrase("settings.teams") }, rows);
}

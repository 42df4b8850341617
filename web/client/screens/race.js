/** @import { Session } from "../game/session.js" */
/** @import { Result, Room } from "../protocol/types.js" */
/** @import { Panels } from "../room/panels.js" */
/** @import { Screens } from "./screens.js" */
import { h, setText } from "../lib/dom.js";
import { clock, ordinal, parText, presses, sentences } from "../lib/format.js";
import { amount, phrase } from "../lib/words.js";
import { creditNote, isAttempt, timeRanOut, winnersOf } from "../modes/race.js";
import { leadText } from "../room/lead.js";
import { lobby } from "../room/lobby.js";
import { outageNote } from "../room/outage.js";
import { raceGraph } from "../room/race-graph.js";
import { Racers } from "../room/racers.js";
import { whyCutShort } from "../room/series.js";
import { avatar, playerName } from "../ui/controls.js";
import { partyResult } from "./party.js";

/** @type {Screens} */
export const raceScreens = {
  view({ room, me, shared }) {
    if (room.phase === "lobby") return "lobby";
    return shared || me?.racing || room.phase === "countdown" ? "board" : "racers";
  },
  panels,
  result,
};

/**
 * The ready check, the racers' boards and the graph.
 * @param {Session} session
 * @returns {Panels}
 */
function panels(session) {
  const [ready, racers, graph] = [lobby(session), new Racers(), raceGraph(session)];
  const lead = h("p", { class: "lead-line" });
  return {
    elements: [ready.element, lead, racers.element, graph.element],
    focus: (view) => (view === "lobby" ? ready.focus() : racers.element.focus({ preventScroll: true })),
    render(mirror, view) {
      const { room, me, shared } = mirror;
      ready.render(mirror);
      ready.element.hidden = view !== "lobby";
      const rivals =
        view === "board" && !shared && me?.racing === true && (!isAttempt(room) || room.players.length > 1);
      const onlooker = !shared && !me?.racing && !room.abandoned && room.phase === "finished";
      racers.element.hidden = !(rivals || view === "racers" || (view === "result" && onlooker));
      racers.element.classList.toggle("rivals", rivals);
      // The strip of rivals can scroll, so a keyboard must be able to reach it.
      racers.element.tabIndex = rivals ? 0 : -1;
      if (!racers.element.hidden) racers.render(mirror, session.gameTime(), rivals ? me?.seat : undefined);
      graph.element.hidden = !mirror.scores.detail || view === "board" || view === "lobby";
      if (!graph.element.hidden) graph.render();
      lead.hidden = view !== "racers" || room.goal === "fewest";
      setText(lead, leadText(mirror, session.now()));
    },
  };
}

/**
 * @param {Room} room
 * @param {string} [viewer]
 */
function result(room, viewer) {
  if (room.abandoned) return [];
  const { results = [], series } = room;
  const left = series?.left && h("p", { class: "note" }, whyCutShort(room, viewer));
  if (room.practice)
    return [
      h(
        "p",
        { class: "muted note" },
        sentences(`${presses(results[0]?.presses ?? 0)}.`, phrase("race.parWas", { par: parText(room) })),
      ),
    ];
  if (room.party)
    return [left, ...partyResult(room, viewer), outageNote(room) && h("p", { class: "muted note" }, outageNote(room))];
  // A place means nothing for someone alone, or in a round that nobody won.
  const placed = results.length > 1 && winnersOf(room.winner, results).length > 0;
  /** @param {Result} result */
  const row = (result) =>
    h(
      "tr",
      {},
      placed && h("td", {}, ordinal(result.place ?? results.length)),
      h("th", { scope: "row" }, h("div", {}, avatar(result), playerName(result))),
      h(
        "td",
        {},
        result.status === "cleared" ? clock(result.time_ms ?? 0, true) : result.status ? phrase("race.forfeit") : "–",
      ),
      h("td", {}, amount(result.presses)),
    );
  const head = [
    placed && phrase("race.place"),
    phrase("race.racer"),
    phrase("status.time"),
    phrase("status.presses"),
  ].map((name) => name && h("th", { scope: "col" }, name));
  const most = Math.max(...(series?.wins ?? []).map(({ wins }) => wins));
  const level =
    series?.over && series.winner && !series.left && (series.wins ?? []).filter(({ wins }) => wins === most).length > 1;
  const notes = [
    level && phrase("race.tieBreak"),
    series?.over && timeRanOut(room.winner, results) && `${phrase("race.timeOut")}.`,
    room.par > 0 && phrase("race.parWas", { par: parText(room) }),
    room.assisted && phrase("result.assisted"),
    outageNote(room),
    placed && creditNote(results),
  ];
  return [
    left,
    h(
      "table",
      { class: "order" },
      series?.over && h("caption", { class: "eyebrow" }, phrase("race.lastRound")),
      h("thead", {}, h("tr", {}, head)),
      h("tbody", {}, results.map(row)),
    ),
    h("p", { class: "muted note" }, sentences(...notes)),
  ];
}

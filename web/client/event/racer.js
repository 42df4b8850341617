/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player, Room } from "../protocol/types.js" */
/** @import { Panels } from "../room/panels.js" */

import { byNumber } from "../game/field.js";
import { Namesakes } from "../game/namesakes.js";
import { h, setText } from "../lib/dom.js";
import { facts, isolate, ordinal, percent, secondsUntil, sentences } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { load } from "../lib/storage.js";
import { amount, phrase } from "../lib/words.js";
import { goalOf, noWinnerNote, pointsText, progressOf, teamName, whatDecides } from "../modes/event.js";
import { MODES } from "../modes/modes.js";
import { finisher, unfinishedBoard } from "../room/finish.js";
import { outageNote } from "../room/outage.js";
import { trophy } from "../room/trophy.js";
import { button, linkButton, playerName } from "../ui/controls.js";
import { askName, mayRename } from "../ui/header.js";
import { announce } from "../ui/notices.js";
import { shieldOnResize } from "../ui/shield.js";
import { leaderList } from "./leaders.js";

/** @param {number} n */
export const racersHere = (n) => phrase("event.here", { n });

/**
 * What an event's racer sees besides their board: a line during a round, and a card between rounds.
 * @param {Session} session
 * @returns {Panels}
 */
export function racerPanels(session) {
  const line = h("p", { class: "race-line" });
  const [prize, heading, details] = [h("div"), h("h2", { tabindex: -1 }), h("div", { class: "stack" })];
  const [waiting, extras] = [h("p", { class: "muted note" }), h("div", { class: "row center" })];
  const card = h(
    "section",
    { class: "card panel result event-card" },
    h("div", { class: "stack" }, h("div", { class: "result-head" }, prize, heading), details),
    h("div", { class: "stack" }, waiting, extras),
  );
  shieldOnResize(card);
  let asked = load().named;
  let welcomed = false;

  /** @param {Mirror} mirror */
  function renderCard({ room, me }) {
    if (!me) return;
    const finished = room.phase === "finished";
    setText(heading, finished ? MODES.event.round.outcome(room, me).title : phrase("event.in"));
    rebuild(prize, [room.round, finished], () => finished && trophy(room, me.id));
    rebuild(details, [room.round, finished, me.name, me.team, me.standing, room.leaders, room.team_standings], () =>
      finished ? scoreOf(room, me) : welcome(me),
    );
    setText(
      waiting,
      sentences(!finished && room.summary && `${racersHere(room.summary.racers)}.`, whatNext(room, session.gameTime())),
    );
    const choosing = room.choose_teams && !me.standing?.rounds && room.phase === "lobby";
    rebuild(
      extras,
      [room.round, finished, room.replay, room.standings_id, choosing, me.team, room.made_up_names],
      () => {
        const unfinished = finished && unfinishedBoard(room, me.id);
        return [
          ...(choosing ? Array.from({ length: room.teams ?? 0 }, (_, i) => teamButton(i + 1, me)) : []),
          (!finished || !load().named) &&
            !room.over &&
            !room.made_up_names &&
            !room.group &&
            mayRename() &&
            button(phrase("header.rename"), askName, { class: "small", icon: "pencil" }),
          unfinished &&
            button(phrase("finish.open"), finisher(session, room, unfinished), { icon: "bulb", class: "small" }),
          room.standings_id &&
            linkButton(phrase("standings.title"), `/standings/${room.standings_id}`, {
              class: room.over ? "primary" : "small",
              icon: "trophy",
              target: !room.over && "_blank",
            }),
          room.over &&
            (room.group
              ? linkButton(phrase("group.back"), `/g/${room.group}`)
              : linkButton(phrase("problem.home"), "/")),
        ];
      },
    );
  }

  /**
   * @param {number} team
   * @param {Player} me
   */
  const teamButton = (team, me) =>
    button(teamName(team), () => session.request({ t: "team", team }), {
      class: "small",
      "aria-pressed": me.team === team,
    });

  return {
    elements: [line, card],
    focus: () => heading.focus({ preventScroll: true }),
    render(mirror, view) {
      const { room, me } = mirror;
      // Someone who arrives just as a round begins is asked after it.
      const choosesName = mayRename() && !room.made_up_names && !room.group;
      if (!asked && choosesName && !room.over && (view !== "board" || me?.unranked)) {
        asked = true;
        askName();
      }
      // A dialog would drown it out.
      if (!welcomed && me && room.phase === "lobby" && !document.querySelector("dialog[open]")) {
        welcomed = true;
        announce(sentences(phrase("event.in"), whatNext(room, session.gameTime())));
      }
      card.hidden = view === "board";
      line.hidden = !card.hidden;
      if (card.hidden) setText(line, lineOf(mirror));
      else renderCard(mirror);
    },
  };
}

/** @param {Mirror} mirror */
function lineOf({ room, me }) {
  const { summary } = room;
  if (room.phase === "countdown" || summary?.round !== room.round) return goalOf(room);
  const place =
    summary.place &&
    (room.goal === "fewest"
      ? phrase("event.placeSoFar", { place: ordinal(summary.place) })
      : phrase("event.place", { place: ordinal(summary.place) }));
  return facts(
    room.goal === "fewest" && phrase("settings.goal.fewest"),
    progressOf(summary),
    me?.unranked ? phrase("event.unranked") : place,
    !me?.unranked && !place && summary.advancing && phrase("event.advancing", { n: summary.advancing }),
  );
}

/** @param {Player} me */
const welcome = (me) => [
  h("p", { class: "event-name" }, playerName(me)),
  me.team && h("p", { class: "note" }, phrase("event.yourTeam", { team: teamName(me.team) })),
];

/**
 * @param {Room} room a finished round's
 * @param {Player} me
 */
function scoreOf(room, { id, standing: row, team }) {
  // Someone who came too late for a knock-out has no place in it.
  const standing = row?.place ? row : undefined;
  const knockout = room.scoring === "knockout";
  const known = new Namesakes().meet([...(room.leaders ?? []), ...(standing ? [standing] : [])].map(byNumber));
  const own = room.results?.find((result) => result.id === id);
  const ours = room.team_standings?.find((each) => each.team === team);
  const figures = [
    // Among others who did nothing either, someone who never pressed would read that they came first.
    own?.place && own.presses > 0 && [phrase("event.thisRound"), ordinal(own.place)],
    own?.place && [phrase("standings.points"), `+${amount(own.points ?? 0)}`],
    standing && [phrase("event.overall"), ordinal(standing.place)],
  ];
  const note = sentences(
    noWinnerNote(room),
    knockout && !standing ? phrase("event.tooLate") : !own?.place && phrase("event.notCounted"),
    knockout && !room.over && phrase("event.left", { n: room.summary?.advancing ?? 0 }),
    own?.to_go && howFar(room, own.to_go, own.percent),
    standing && phrase("event.total", { points: pointsText(standing.points) }),
    ours && phrase("event.teamPlace", { team: teamName(ours.team), place: ordinal(ours.place) }),
    standing?.out_in && !room.over && phrase("event.playAlong"),
    room.over && whatDecides(room),
    outageNote(room),
  );
  return [
    h(
      "dl",
      { class: "figures-bar" },
      figures.map(
        (figure) =>
          (figure && h("div", {}, h("dt", { class: "eyebrow" }, figure[0]), h("dd", {}, figure[1]))) || undefined,
      ),
    ),
    h("p", { class: "muted note" }, note),
    leaderList(room.leaders ?? [], (racer) => known.nameOf(byNumber(racer).id) ?? racer.name, room.scoring),
  ];
}

/**
 * @param {Room} room
 * @param {number} toGo
 */
const howFar = ({ goal }, toGo, reached = 0) =>
  goal === "fewest" ? phrase("event.toGo", { n: toGo }) : phrase("event.reached", { share: percent(reached / 100) });

/**
 * What the room waits for.
 * @param {Room} room
 * @param {number} now
 */
export function whatNext(room, now) {
  if (room.over) return "";
  if (room.paused_at) return phrase("event.paused");
  if (room.next_at) return phrase("event.nextIn", { n: secondsUntil(room.next_at, now) });
  return phrase("event.waiting", { name: isolate(room.host_name || phrase("roster.host")) });
}

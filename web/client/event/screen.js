/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */

import { h, setText } from "../lib/dom.js";
import { boardTitle, clock, facts, isolate, ruleSummary, secondsUntil, sentences } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { keyedList, rebuild } from "../lib/render.js";
import { load } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { goalOf, hasWinner, noWinnerNote, progressOf, whatDecides } from "../modes/event.js";
import { MODES } from "../modes/modes.js";
import { outageNote, standstillNote } from "../room/outage.js";
import { rulePicture } from "../rules/rule-picture.js";
import { playerName } from "../ui/controls.js";
import { loopbackWarning, qrPicture } from "../ui/qr.js";
import { leaderList, teamColor, teamList } from "./leaders.js";
import { podium } from "./podium.js";
import { racersHere, whatNext } from "./racer.js";
import { playedSolution } from "./solution.js";
import { track } from "./track.js";

const MAX_ARRIVALS = 40;
const MAX_FINISHERS = 8;
/** More teams than this stand in two columns. */
const TEAMS_IN_ONE_COLUMN = 4;

/** @param {string} code */
const spaced = (code) => code.replace(/^\d{3}/, "$& ");

const shortAddress = () => linkTo("/j").replace(/^https?:\/\//, "");

/**
 * An event for the wall, or for a stream. It has the code only where the host's own page shows it.
 * @param {Session} session
 */
export function bigScreen(session) {
  const [title, about, time, corner] = [
    h("h1"),
    h("p", { class: "muted" }),
    h("p", { class: "screen-clock", role: "timer" }),
    h("p", { class: "screen-code" }),
  ];
  const [body, people, finishers, tally] = [
    h("div", { class: "screen-body" }),
    h("ul", { class: "plain arrivals" }),
    h("div"),
    h("h2"),
  ];
  const field = track();
  const element = h(
    "div",
    { class: "big-screen" },
    h("div", { class: "screen-head" }, h("div", {}, title, about), corner, time),
    body,
  );
  const showArrivals = keyedList(
    people,
    (/** @type {{ name: string, team?: number }} */ { name, team }) => `${name} ${team}`,
    ({ name, team }) => ({ element: h("li", { "--seat": teamColor(team) }, playerName({ name })), update() {} }),
  );
  let seen = "";

  /** @param {Mirror} mirror */
  function bodyOf({ room, field: racers }) {
    if (room.phase === "lobby") {
      const warning = Boolean(room.code) && loopbackWarning();
      return [invitation(session, room), h("div", { class: "screen-column" }, warning, tally, people)];
    }
    if (room.phase === "countdown")
      return h(
        "div",
        { class: "screen-rule" },
        rulePicture(room.rule),
        h("p", {}, sentences(ruleSummary(room.rule), goalOf(room))),
      );
    if (room.phase === "playing") return [field.element, h("div", { class: "screen-column narrow" }, tally, finishers)];
    const { leaders = [], team_standings: teams = [] } = room;
    const teamLines = teams.length > TEAMS_IN_ONE_COLUMN ? Math.ceil(teams.length / 2) : teams.length;
    const nameOf = racers.nameOf.bind(racers);
    const crowned = room.over && hasWinner(leaders);
    const listed = leaders.slice(
      crowned ? 3 : 0,
      Math.max(3, (crowned ? 8 : 10) - (teamLines && teamLines + (crowned ? 0 : 1))),
    );
    const lists = [teams.length > 0 && teamList(teams), listed.length > 0 && leaderList(listed, nameOf, room.scoring)];
    if (!crowned) return [playedSolution(room), h("div", { class: "screen-column" }, lists)];
    const width = teams.length > TEAMS_IN_ONE_COLUMN ? "" : "narrow";
    return [
      podium(leaders, nameOf, room.scoring),
      h("div", { class: `screen-column last ${width}` }, lists, playedSolution(room)),
    ];
  }

  /** @param {Mirror} mirror */
  function renderField({ room, field: all }) {
    const racers = [...all.racers.values()].map((racer) => ({ ...racer, name: all.nameOf(racer) }));
    if (room.phase === "lobby") return showArrivals(racers.slice(-MAX_ARRIVALS).reverse());
    field.render(all);
    const first = racers
      .filter(({ status, unranked }) => status === "cleared" && !unranked)
      .sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || (a.time_ms ?? 0) - (b.time_ms ?? 0))
      .slice(0, MAX_FINISHERS);
    const rows = () =>
      first.map(({ place, name, team, time_ms }) =>
        h(
          "li",
          { "--seat": teamColor(team) },
          h("b", {}, place),
          playerName({ name }),
          h("span"),
          h("b", {}, time_ms ? clock(time_ms, true) : ""),
        ),
      );
    rebuild(finishers, first, () =>
      h("ol", { class: "plain leaders", "aria-label": phrase("screen.finishers") }, rows()),
    );
  }

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room } = mirror;
    const { phase, summary } = room;
    const code = room.locked || room.over || load().hideLinks ? undefined : room.code;
    const name = room.over ? MODES.event.round.outcome(room, undefined).title : MODES.event.round.title(room);
    if (title.textContent !== name) setTitle(name);
    setText(title, name);
    setText(about, standstillNote(session.clock) || captionOf(room, session.gameTime()));
    setText(corner, code && phase !== "lobby" ? facts(shortAddress(), spaced(code)) : "");
    const left = secondsUntil(room.starts_at + (phase === "playing" ? room.time_limit_ms : 0), session.gameTime());
    setText(time, phase === "playing" ? clock(left * 1000) : phase === "countdown" ? String(Math.max(1, left)) : "");
    if (summary) setText(tally, phase === "lobby" ? racersHere(summary.racers) : progressOf(summary));
    element.dataset.phase = phase;
    rebuild(
      body,
      [room.round, phase, phase === "lobby" && [code, shortAddress()], room.leaders, room.team_standings],
      () => bodyOf(mirror),
    );
    if (seen !== `${phase} ${mirror.field.version}`) renderField(mirror);
    seen = `${phase} ${mirror.field.version}`;
  }

  return { element, render };
}

/**
 * @param {Room} room
 * @param {number} now
 */
function captionOf(room, now) {
  if (room.paused_at) return phrase("event.paused");
  if (room.phase === "lobby")
    return facts(
      phrase("screen.rounds", { n: room.rounds ?? 0 }),
      phrase(room.scoring === "knockout" ? "settings.scoring.knockout" : "settings.scoring.points"),
    );
  if (room.over) return noWinnerNote(room) || facts(room.title && isolate(room.title), whatDecides(room));
  if (room.phase === "finished")
    return sentences(outageNote(room), whatDecides(room), room.next_at && whatNext(room, now));
  const advancing = room.summary?.advancing;
  return facts(
    boardTitle(room),
    phrase(room.goal === "fewest" ? "settings.goal.fewest" : "settings.goal.first"),
    advancing && phrase("event.advancing", { n: advancing }),
  );
}

/**
 * @param {Session} session
 * @param {Room} room
 */
function invitation(session, { code, locked }) {
  if (!code || load().hideLinks) return undefined;
  if (locked) return h("p", { class: "invitation" }, phrase("screen.locked"));
  return h(
    "div",
    { class: "invitation" },
    qrPicture(`/r/${session.id}`, phrase("invite.play")),
    h("p", {}, h("span", { class: "muted" }, phrase("screen.goTo")), h("br"), h("b", {}, shortAddress())),
    h("p", { class: "code" }, spaced(code)),
  );
}

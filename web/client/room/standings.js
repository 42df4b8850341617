// A race in words, for someone who cannot glance at the clock and the rivals' boards.
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player } from "../protocol/types.js" */

import { clock, isolate, lightsOn, percent, presses, secondsUntil, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { progressOf } from "../modes/event.js";
import { MODES } from "../modes/modes.js";
import { announce } from "../ui/notices.js";
import { elapsedOf } from "./status.js";

/** The seconds left at which a time limit is announced. */
const WARNINGS = [10, 30, 60];
const TICK_MS = 500;

/**
 * @param {Mirror} mirror
 * @param {Player} racer
 */
function describeRacer(mirror, racer) {
  const [name, lit] = [isolate(racer.name), mirror.racerBoards.get(racer.seat)?.litCount()];
  if (racer.status) return phrase(racer.status === "cleared" ? "news.cleared" : "news.gaveUp", { name });
  if (lit !== undefined) return `${name}: ${lightsOn(lit)}.`;
  const share = percent((mirror.standings.get(racer.seat) ?? 0) / 100);
  return mirror.room.hide_boards ? phrase("speech.share", { name, share }) : phrase("speech.racing", { name });
}

/**
 * The time and the standings.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function describeStandings(session, mirror) {
  const { room, result, me } = mirror;
  if (result) return MODES[result.mode].round.outcome(result, me).title;
  const elapsed = elapsedOf(session, mirror);
  const time = phrase("speech.time", { time: clock(elapsed) });
  if (mirror.shared)
    return sentences(time, `${presses(mirror.totalPresses)}.`, `${lightsOn(mirror.board?.litCount() ?? 0)}.`);
  if (room.phase === "finished") return mirror.roundRules.outcome(room, me).title;
  if (room.phase !== "playing") return phrase("watch.waiting");
  const left = phrase("speech.left", { time: clock(room.time_limit_ms - elapsed) });
  return sentences(
    time,
    left,
    ...room.players.filter((player) => player.racing).map((racer) => describeRacer(mirror, racer)),
    room.summary && progressOf(room.summary),
  );
}

/**
 * Announces each deadline as it nears, and each rival who gains.
 * @param {Session} session
 */
export function narrateRace(session) {
  /** @type {Set<string>} */
  const told = new Set();
  let round = 0;
  /**
   * @param {string} milestone
   * @param {string} text
   */
  const once = (milestone, text) => {
    if (!told.has(milestone)) announce(text);
    told.add(milestone);
  };

  const tell = (/** @type {Mirror} */ mirror) => {
    const { room, me } = mirror;
    if (room.round !== round) told.clear();
    round = room.round;
    const n = secondsUntil(room.next_at, session.gameTime());
    if (room.phase === "lobby" && n > 0 && !room.kind) once(`start ${room.next_at}`, phrase("lobby.startsIn", { n }));
    if (room.phase !== "playing" || mirror.shared) return;
    const left = secondsUntil(room.starts_at + room.time_limit_ms, session.gameTime());
    const warning = WARNINGS.find((seconds) => left <= seconds);
    if (warning) once(`limit ${warning}`, phrase("speech.seconds", { n: left }));
    for (const racer of room.players.filter((player) => player.racing && !player.status && player !== me)) {
      const step = stepOf(mirror, racer);
      if (step > 0) once(`${racer.seat} ${step}`, describeRacer(mirror, racer));
    }
  };
  const timer = setInterval(() => {
    if (session.link.state === "closed") clearInterval(timer);
    else if (session.mirror) tell(session.mirror);
  }, TICK_MS);
}

/**
 * How far a racer has come, coarsely: by fifths where only that is known, or else by thirds of the lights.
 * @param {Mirror} mirror
 * @param {Player} racer
 */
function stepOf({ board, racerBoards, standings }, { seat }) {
  const lit = racerBoards.get(seat)?.litCount();
  return lit === undefined || !board ? (standings.get(seat) ?? 0) / 20 : Math.floor(3 * (1 - lit / board.litCount()));
}

// A race in words, for someone who cannot glance at the clock and the rivals' boards.
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player } from "../protocol/types.js" */

import { clock, isolate, lightsOn, ordinal, percent, presses, secondsUntil, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { progressOf } from "../modes/event.js";
import { MODES } from "../modes/modes.js";
import { announce } from "../ui/notices.js";
import { leadText } from "./lead.js";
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
  if (isMeasured(mirror))
    return phrase("speech.share", { name, share: percent(mirror.scores.percentOf(racer.seat) / 100) });
  return lit === undefined ? phrase("speech.racing", { name }) : `${name}: ${lightsOn(lit)}.`;
}

/** @param {Mirror} mirror whether this viewer is told the racers' progress */
const isMeasured = ({ room, scores }) => room.goal === "first" && (room.hide_boards || scores.detail !== undefined);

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
 * Announces each deadline as it nears, each change of the lead, and each rival who gains.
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
    const place = room.summary?.round === room.round && room.summary.place;
    if (place) once("place", phrase("speech.place", { place: ordinal(place) }));
    const { leader, scores } = mirror;
    if (leader) once(`lead ${leader.seat} ${scores.lead?.takenAt}`, `${leadText(mirror, session.now())}.`);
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
 * How far a racer has come, coarsely: by fifths of their progress, or else by thirds of the lights.
 * @param {Mirror} mirror
 * @param {Player} racer
 */
function stepOf(mirror, { seat }) {
  const [lit, atFirst] = [mirror.racerBoards.get(seat)?.litCount(), mirror.board?.litCount()];
  if (isMeasured(mirror)) return Math.floor(mirror.scores.percentOf(seat) / 20);
  return lit === undefined || !atFirst ? 0 : Math.floor(3 * (1 - lit / atFirst));
}

// The time that a round's clocks show. The server stops them for as long as it is away, so the page stops them too.
/** @import { Room } from "../protocol/types.js" */
import { MODES } from "../modes/modes.js";

/** The server may be silent for this long, when it owes an answer, before the page takes it to be away. */
export const PATIENCE_MS = 2000;

/**
 * What the page knows of the server. Its times are the server's.
 * @typedef {object} Contact
 * @property {number} now
 * @property {number} [lostAt] when the server was last in reach, if the socket has closed since
 * @property {number} [askedAt] since when a ping or a press has gone unanswered
 * @property {boolean} [cutOff] whether the trouble is known to lie with this device or its network
 */

/**
 * `stands` says why the time does not move, apart from a host's pause: "outage" is the server's word, and "silence" a guess.
 * @typedef {{ time: number, stands?: "outage" | "silence" }} Reading
 */

/**
 * @param {Room} room
 * @param {Contact} contact
 * @returns {Reading}
 */
export function readClock(room, { now, lostAt = Infinity, askedAt = Infinity, cutOff }) {
  if (room.paused_at) return { time: room.paused_at };
  if (room.stopped_at) return { time: room.stopped_at, stands: "outage" };
  if (cutOff || !isTimed(room)) return { time: now };
  // Only the server ends a wait, so a countdown keeps its last second until it has.
  const lastMoment = deadlineOf(room) - 1;
  const owedSince = Math.min(askedAt, lastMoment);
  if (lostAt === Infinity && now - owedSince < PATIENCE_MS) return { time: Math.min(now, lastMoment) };
  return { time: Math.min(lostAt, owedSince), stands: "silence" };
}

/** @param {Room} room whether its screens show a clock or a countdown that moves */
export function isTimed({ phase, starts_at, next_at, paused_at, players }) {
  if (paused_at) return false;
  if (phase === "playing" || phase === "countdown") return starts_at > 0;
  return Boolean(next_at) || players.some(({ forfeits_at }) => forfeits_at);
}

/** @param {Room} room when its phase must end */
function deadlineOf({ mode, phase, starts_at, next_at, time_limit_ms }) {
  if (phase === "countdown") return starts_at;
  if (phase === "playing") return MODES[mode].round.sharedBoard ? Infinity : starts_at + time_limit_ms;
  return next_at || Infinity;
}

// What the screens say between the rounds of a series that somebody has left.
/** @import { Player, Room } from "../protocol/types.js" */
import { isolate, names, secondsUntil } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/**
 * Whom a series waits for, and until when.
 * @param {Room} room
 * @param {number} now
 */
export function awaitedIn({ phase, players }, now) {
  const awaited = players.filter(({ forfeits_at }) => forfeits_at);
  if (awaited.length === 0 || (phase !== "lobby" && phase !== "finished")) return undefined;
  const [next] = [...awaited].sort((a, b) => (a.forfeits_at ?? 0) - (b.forfeits_at ?? 0));
  return {
    who: phrase("lobby.awaitedBack", { names: names(awaited) }),
    until: phrase("lobby.forfeits", { name: isolate(next.name), n: Math.max(1, secondsUntil(next.forfeits_at, now)) }),
  };
}

/**
 * Why a series is over before its time, if it is.
 * @param {Room} room
 * @param {string} [viewer]
 */
export function whyCutShort({ series }, viewer) {
  if (!series?.left) return "";
  const { id, name } = series.left;
  return id === viewer ? phrase("race.youLeftSeries") : phrase("race.leftSeries", { name: isolate(name) });
}

/**
 * Those who have asked for a rematch. In the middle of a series it is the room that makes its racers ready.
 * @param {Room} room
 * @returns {Player[]}
 */
export function wantingRematch({ series, players }) {
  const midSeries = series && series.played > 0 && !series.over;
  return midSeries ? [] : players.filter(({ ready, online, bot }) => ready && online && !bot);
}

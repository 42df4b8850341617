/** @import { Result } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */
/** @import { Challenge } from "../protocol/challenges.js" */

import { read } from "../compete/shared.js";
import { ApiError } from "../lib/api.js";
import { currentGuest } from "../lib/identity.js";

const MAX_COMPARED = 4;

/**
 * One board's attempts as a single race: the viewer's own, and the best of the others.
 * @param {Challenge} challenge
 * @param {number} board from 0
 * @returns {Promise<Replay>}
 */
export async function sideBySide({ rows }, board) {
  const own = currentGuest()?.id;
  const attempts = rows.flatMap(({ id, name, rounds }) =>
    id && rounds?.[board]?.replay ? [{ id, name, ...rounds[board] }] : [],
  );
  const byPlace = (/** @type {{ place?: number }} */ a, /** @type {{ place?: number }} */ b) =>
    (a.place ?? 0) - (b.place ?? 0);
  const chosen = attempts
    .sort((a, b) => Number(b.id === own) - Number(a.id === own) || byPlace(a, b))
    .slice(0, MAX_COMPARED)
    .sort(byPlace);
  const fetched = await Promise.allSettled(
    chosen.map(async (attempt) => ({
      attempt,
      replay: /** @type {Replay} */ (await read(`/replays/${attempt.replay}`)),
    })),
  );
  // A replay can expire before its challenge does.
  const runs = fetched.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  if (runs.length === 0)
    throw (
      fetched.find((each) => each.status === "rejected")?.reason ??
      new ApiError({ code: "forbidden", reason: "challenge_replay" })
    );

  /** @type {Result[]} */
  const players = runs.map(({ attempt: { id, name, presses, cleared, time_ms, place } }, seat) => ({
    seat,
    id,
    name,
    presses,
    time_ms,
    place,
    status: cleared ? "cleared" : undefined,
  }));
  const moves = runs
    .flatMap(({ attempt, replay }, lane) => {
      const seat = replay.players.find(({ id, bot }) => id === attempt.id && !bot)?.seat;
      const wasted = new Set(replay.wasted);
      const scoreOf = (/** @type {number} */ i) => ({
        toGo: replay.to_go?.[i] ?? 0,
        percent: replay.percent?.[i] ?? 0,
        wasted: wasted.has(i),
      });
      return replay.presses.flatMap(([ms, by, x, y], i) => (by === seat ? [{ ms, lane, x, y, ...scoreOf(i) }] : []));
    })
    .sort((a, b) => a.ms - b.ms);
  return {
    ...runs[0].replay,
    mode: "race",
    players,
    winner: players[0].status && players[0].place !== players[1]?.place ? 0 : null,
    duration_ms: moves.at(-1)?.ms ?? 0,
    presses: moves.map(({ ms, lane, x, y }) => [ms, lane, x, y]),
    to_go: runs.every(({ replay }) => replay.to_go) ? moves.map(({ toGo }) => toGo) : undefined,
    percent: moves.map(({ percent }) => percent),
    wasted: moves.flatMap(({ wasted }, i) => (wasted ? [i] : [])),
  };
}

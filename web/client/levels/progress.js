// What this device knows of the levels won. It is filed under its player's id, so it passes to another only on purpose.
/** @import { Begun, Best, Progress } from "../lib/storage.js" */
import { load, save } from "../lib/storage.js";

/** Holds what is won before there is a guest. The first guest takes it over. */
const NOBODY = "";

const owner = () => load().guest?.id ?? NOBODY;

/** @returns {Progress} */
export function progress(player = owner()) {
  const kept = load().progress?.[player];
  return { ...kept, stars: bestOf(Array.isArray(kept?.stars) ? kept.stars : [], []) };
}

/**
 * @param {string} player
 * @param {Progress} changed
 */
function keep(player, changed) {
  save({ progress: { ...load().progress, [player]: changed } });
  dispatchEvent(new Event("progresschange"));
}

/** @param {() => void} listener called when the stars may have changed, in this tab or another */
export function onProgressChange(listener) {
  for (const type of ["progresschange", "guestchange", "storage"]) addEventListener(type, listener);
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const bestOf = (a, b) => Array.from({ length: Math.max(a.length, b.length) }, (_, i) => Math.max(a[i] || 0, b[i] || 0));

/**
 * @param {Best} run
 * @param {Best} [other]
 */
const beats = (run, other) => !other || (run.presses - other.presses || run.ms - other.ms) < 0;

/**
 * @param {Progress} own
 * @param {Progress} other
 * @returns {Progress} the best of both
 */
function merge(own, other) {
  const better = Object.entries(other.bests ?? {}).filter(
    ([level, run]) => run && beats(run, own.bests?.[Number(level)]),
  );
  const bests = { ...own.bests, ...Object.fromEntries(better) };
  return { ...other, ...own, stars: bestOf(own.stars, other.stars), bests, unsent: true };
}

/** @param {Progress} other what this device won as another player */
export function addProgress(other) {
  if (other.stars.length > 0) keep(owner(), merge(progress(), other));
}

/**
 * Notes a win, and returns whether it beats an earlier one.
 * @param {number} level
 * @param {number} stars
 * @param {Best} [run] unless it had a hint
 */
export function recordWin(level, stars, run) {
  const before = progress();
  const [had, best] = [before.stars[level - 1] ?? 0, before.bests?.[level]];
  const better = run && beats(run, best);
  keep(owner(), {
    ...before,
    stars: bestOf(before.stars, [...Array(level - 1).fill(0), stars]),
    bests: better ? { ...before.bests, [level]: run } : before.bests,
    last: level,
    playing: undefined,
    unsent: before.unsent || stars > had,
  });
  return had > 0 && (stars > had || Boolean(better && best && stars === had));
}

/**
 * @param {number} level
 * @param {Begun | undefined} state undefined once there is nothing to go on from
 */
export function keepBegun(level, state) {
  const before = progress();
  if (!state && !before.begun?.[level]) return;
  const playing = state ? level : before.playing === level ? undefined : before.playing;
  keep(owner(), { ...before, begun: { ...before.begun, [level]: state }, playing });
}

/**
 * @param {string} player
 * @param {number[]} stars all that the server has for them
 */
export function receiveStars(player, stars) {
  if (player !== owner()) return;
  const before = progress();
  const merged = bestOf(before.stars, stars);
  if (merged.length === 0) return;
  keep(player, { ...before, stars: merged, unsent: merged.some((each, i) => each > (stars[i] ?? 0)) });
}

/** Gives a first guest what was won without one, and forgets the players who have left this browser. */
export function settleProgress() {
  const { guest, spares = [], progress: all = {} } = load();
  const staying = [owner(), ...spares.map(({ id }) => id)];
  if (Object.keys(all).every((player) => staying.includes(player))) return;
  const kept = Object.fromEntries(Object.entries(all).filter(([player]) => staying.includes(player)));
  if (guest && all[NOBODY]) kept[guest.id] = merge(progress(), progress(NOBODY));
  save({ progress: kept });
}

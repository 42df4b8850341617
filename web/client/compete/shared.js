/** @import { Unranked } from "../protocol/competing.js" */
import { api } from "../lib/api.js";
import { dateText } from "../lib/format.js";
import { currentGuest, ensureGuest } from "../lib/identity.js";
import { pause } from "../lib/render.js";
import { findPhrase, phrase } from "../lib/words.js";

export const POOLS = ["small", "classic", "large", "rect", "fewest", "wired"];

/** @param {string} pool */
export const poolName = (pool) => findPhrase(`pool.${pool}`) ?? pool;

/** @param {Unranked} why */
export const whyUnranked = (why) => phrase(`unranked.${why}`);

/**
 * Reads a route as this browser's guest if it has one, and makes none.
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export async function read(path) {
  const guest = currentGuest() && (await ensureGuest());
  return api("GET", path, { token: guest?.token });
}

/**
 * Asks until there is an answer, since a result is counted a moment after its round ends.
 * @template T
 * @param {() => Promise<T | undefined>} probe
 */
export async function onceCounted(probe) {
  for (let wait = 150; wait < 20_000; wait *= 1.5) {
    await pause(wait);
    const answer = await probe().catch(() => undefined);
    if (answer) return answer;
  }
  return undefined;
}

/** @param {{ rating: number, provisional: boolean }} rated */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number} at */
export const dayText = (at) => dateText(at, { day: "numeric", month: "short" });

/** @returns {Promise<import("../protocol/groups.js").GroupSummary[]>} those that this browser's guest is a member of */
export const ownGroups = async () => (currentGuest() ? (await read("/players/me/groups")).groups : []);

/** @import { Unranked } from "./types.js" */
import { api } from "../lib/api.js";
import { currentGuest, ensureGuest } from "../lib/identity.js";

/** @type {Record<string, string>} */
export const POOLS = { small: "Small", classic: "Classic", large: "Large", rect: "Rectangle" };

/** @param {string} pool */
export const poolName = (pool) => POOLS[pool] ?? pool;

/** @type {Record<Unranked, string>} */
export const UNRANKED = {
  assisted: "a hint was taken",
  too_fast: "cleared faster than a person can",
  struck: "struck by the operator",
  late: "begun after the day had ended",
  void: "the server was interrupted during play",
};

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

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
export const dayText = (at) => new Date(at).toLocaleDateString("en", { day: "numeric", month: "short" });

/** @import { Listing, Room } from "../protocol/types.js" */

/** RESULT_MS is how long a result is shown. LULL_MS is how long a game is shown without a press. */
const RESULT_MS = 5000;
const LULL_MS = 45_000;
/** A hidden race tells of no press, only of a fifth of the way at a time, and so is given longer. */
const HIDDEN_LULL_MS = 180_000;
/** A room that was left for lack of presses is not chosen again for this long. */
const SKIP_MS = 120_000;

/** @typedef {Pick<Room, "watch" | "phase" | "series"> & Partial<Pick<Room, "hide_boards" | "goal">>} Shown */

/** @param {Pick<Room, "phase">} room */
const underWay = ({ phase }) => phase === "playing" || phase === "countdown";

/** Chooses the public room to show. It sees a game out, and then moves on to the liveliest other. */
export class Director {
  /** @type {Map<string, number>} When each room was left, by its watch id. */
  #left = new Map();

  /**
   * @param {Listing[]} lobby the liveliest first
   * @param {number} now
   * @param {{ room: Shown, stillMs: number }} [shown] with the time since
   *   its last press or change of phase
   * @returns {Listing | undefined}
   */
  choose(lobby, now, shown) {
    const peopled = lobby.filter(({ online }) => online > 0);
    const current = lobby.find(({ watch }) => watch === shown?.room.watch);
    if (shown && current && holdsInterest(shown.room, shown.stillMs, current.online)) return current;
    for (const [watch, at] of this.#left) if (now - at > SKIP_MS) this.#left.delete(watch);
    const fresh = peopled.find((room) => room !== current && underWay(room) && !this.#left.has(room.watch));
    if (fresh && shown && underWay(shown.room)) this.#left.set(shown.room.watch, now);
    // A game that was left is still better than one that is over.
    const revisited =
      shown && !underWay(shown.room)
        ? this.#longestLeft(peopled.filter((room) => room !== current && underWay(room)))
        : undefined;
    return fresh ?? revisited ?? (current?.online ? current : peopled[0]);
  }

  /**
   * The viewer's wish for another room: the game under way that was left longest ago, or never.
   * @param {Listing[]} lobby
   * @param {number} now
   * @param {string} shown a watch id
   * @returns {Listing | undefined}
   */
  skip(lobby, now, shown) {
    this.#left.set(shown, now);
    const others = lobby.filter(({ online, watch }) => online > 0 && watch !== shown);
    return this.#longestLeft(others.filter(underWay)) ?? this.#longestLeft(others);
  }

  /** @param {Listing[]} rooms */
  #longestLeft(rooms) {
    const leftAt = (/** @type {Listing} */ { watch }) => this.#left.get(watch) ?? 0;
    return rooms.sort((a, b) => leftAt(a) - leftAt(b)).at(0);
  }
}

/**
 * @param {Shown} room
 * @param {number} stillMs
 * @param {number} online
 */
function holdsInterest(room, stillMs, online) {
  const goesOn = underWay(room) || (room.series && room.series.played > 0 && !room.series.over);
  const hidden = room.phase === "playing" && (room.hide_boards || room.goal === "fewest");
  if (!goesOn || online === 0) return stillMs < RESULT_MS;
  return stillMs < (hidden ? HIDDEN_LULL_MS : LULL_MS);
}

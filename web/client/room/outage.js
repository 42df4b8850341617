// What the screens say of a server that is away, or was.
/** @import { Reading } from "../game/clock.js" */
/** @import { Room } from "../protocol/types.js" */
import { sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";

/**
 * Why the clocks do not move, if they do not. A page cannot tell a server that is down from a way to it that is.
 * @param {Reading} clock
 */
export const standstillNote = ({ stands }) => (stands ? phrase(`outage.stands.${stands}`) : "");

/**
 * What an outage has done to a round, if there was one.
 * @param {Room} room
 */
export function outageNote(room) {
  if (!room.outage_ms) return "";
  const n = Math.max(1, Math.round(room.outage_ms / 1000));
  return sentences(phrase("outage.stood", { n }), couldBeRanked(room) && phrase("outage.unranked"));
}

/** @param {Room} room whether its round could have gone on a leaderboard or set a best time */
function couldBeRanked({ mode, kind, rounds, assisted, players }) {
  if (rounds || kind === "challenge" || assisted) return false;
  return !MODES[mode].round.sharedBoard || players.length === 1;
}

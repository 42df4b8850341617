/** @import { Room } from "../protocol/types.js" */

import { mayHoldRoom, openTab } from "../lib/frame.js";
import { apiAsGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { goToRoom } from "../lib/rooms.js";
import { RANGES } from "../protocol/tables.js";

/** @param {{ width: number, height: number, district?: number }} board */
export const canBeRaced = ({ width, height, district }) =>
  !district && Math.max(width, height) <= RANGES.race.width.max;

/**
 * Opens a race against one seat of a replay, or against its winner, and goes there.
 * @param {string} replay
 * @param {number} [seat]
 */
export async function raceGhost(replay, seat) {
  if (!mayHoldRoom()) return openTab(url(`/ghost/${replay}${seat === undefined ? "" : `?seat=${seat}`}`));
  /** @type {Room} */
  const room = await apiAsGuest("POST", `/replays/${replay}/ghost`, { seat });
  goToRoom(room.id);
}

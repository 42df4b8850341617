/** @import { Room } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { starsFor } from "../game/stars.js";
import { h } from "../lib/dom.js";
import { MODES } from "../modes/modes.js";
import { starRow } from "../ui/stars.js";

/** Stars say little of a round with more players than this. */
const MAX_STARRED_TEAM = 16;

/**
 * The stars that a finished round earned this player, or their team. A city has none, since nobody aims at its par.
 * @param {Room} room
 * @param {string | undefined} player
 */
export function starsOf(room, player) {
  const all = room.results ?? [];
  const counted = MODES[room.mode].round.sharedBoard
    ? all
    : all.filter(({ id, status, bot }) => id === player && !bot && status === "cleared");
  if (room.district || counted.length === 0 || counted.length > MAX_STARRED_TEAM) return undefined;
  return starsFor(
    counted.reduce((sum, { presses }) => sum + presses, 0),
    room.par,
    room.assisted,
  );
}

/**
 * The board as the round left it for this viewer, with its stars.
 * @param {Room} room a finished one
 * @param {string | undefined} player
 */
export function trophy(room, player) {
  const rows = MODES[room.mode].round.sharedBoard ? room.board : room.players.find(({ id }) => id === player)?.board;
  if (!rows) return undefined;
  const stars = starsOf(room, player);
  const board = new Board({ label: "" }).show(Grid.fromRows(rows), room);
  return h("div", { class: "trophy won", "--shape": room.width / room.height }, board, stars && starRow(stars));
}

/** @import { Board } from "../board/board.js" */
/** @import { Grid } from "../game/grid.js" */
import { startRoom } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";

/**
 * Opens a room for several on the board as it stands, with its invitation showing.
 * @param {Board} board
 * @param {Grid} [start] is played if the board is dark by now. Without it, a new board is dealt
 */
export function inviteToBoard({ grid, circuit: { rule, wiring, district } }, start) {
  const lights = grid.litCount() > 0 ? grid : start;
  const { width, height } = grid;
  if (rule === "single") return undefined;
  return startRoom({ rule, wiring, district, width, height, board: lights?.rows() }, { invite: true });
}

/** @param {Parameters<typeof inviteToBoard>} what */
export const inviteButton = (...what) =>
  button(phrase("invite.title"), () => inviteToBoard(...what), { icon: "people", class: "small" });

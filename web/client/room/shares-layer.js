/** @import { Board } from "../board/board.js" */
/** @import { Shares } from "../board/shares.js" */
/** @import { Mirror } from "../game/mirror.js" */
import { describeOwner, drawShares } from "../board/shares.js";
import { holdersOf, viewersOf } from "../game/shares.js";
import { cellName, isolate } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { seatColor, withInitials } from "../ui/controls.js";

/** @type {WeakMap<Board, string>} What each board's layer was made from. */
const shown = new WeakMap();

/**
 * @param {Mirror} mirror
 * @returns {Shares}
 */
function sharesOf({ room, me, sight }) {
  const holders = new Map(
    withInitials(holdersOf(room)).map(({ seat, name, initial }) => [
      seat,
      { name: isolate(name), initial, color: seatColor(seat), own: seat === me?.seat },
    ]),
  );
  const watched = !me && room.shares === "hidden";
  return {
    owners: Array.from({ length: room.width * room.height }, (_, i) => holders.get(room.owners?.[i] ?? -1)),
    inSight: sight && [...sight.cells],
    viewers: watched ? viewersOf(room).map((seats) => seats.flatMap((seat) => holders.get(seat) ?? [])) : undefined,
  };
}

/**
 * Keeps a shared board's shares on it, while it has any in play.
 * @param {Board} board
 * @param {Mirror} mirror
 */
export function showShares(board, mirror) {
  const { room, me } = mirror;
  const inPlay = room.shares && room.phase === "playing";
  const facts = inPlay
    ? JSON.stringify([
        room.round,
        room.owners,
        room.in_sight,
        room.shown?.in_sight,
        me?.seat,
        holdersOf(room).map(({ name }) => name),
      ])
    : "";
  if ((shown.get(board) ?? "") === facts) return;
  shown.set(board, facts);
  if (!inPlay) return board.setLayer(undefined);
  const shares = sharesOf(mirror);
  board.setLayer({
    draw: (context, view) => drawShares(context, view, shares),
    describe(cell, plain) {
      const i = cell.y * room.width + cell.x;
      return (
        (shares.inSight?.[i] === 0 ? `${phrase("shares.unseen")}, ${cellName(cell)}` : plain) + describeOwner(shares, i)
      );
    },
  });
}

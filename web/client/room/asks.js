/** @import { Board } from "../board/board.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Cell } from "../protocol/types.js" */
import { ownerOf } from "../game/shares.js";
import { cellName, isolate } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { seatColor } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";

const ASK_MS = 15_000;

/**
 * Under shares, a mark on a friend's cell asks them to press it. Each player has one such wish at a time, which all
 * see until the cell is pressed.
 * @param {Session} session
 * @param {Board} board
 */
export function asks(session, board) {
  /** @type {Map<number, Mark & { at: number }>} by the seat that asks */
  const open = new Map();
  let round = 0;

  /** @param {(ask: Mark & { at: number }) => boolean} isOver */
  function drop(isOver) {
    for (const [seat, ask] of open) if (isOver(ask)) open.delete(seat);
    board.setMarks("asks", [...open.values()]);
  }

  /**
   * @param {number} seat
   * @param {Cell} cell
   * @returns {boolean} whether the mark is a wish
   */
  function note(seat, { x, y }) {
    const { mirror } = session;
    const owner = mirror?.players.get(ownerOf(mirror.room, { x, y }) ?? -1);
    const asker = mirror?.players.get(seat);
    if (!owner || !asker || owner === asker) return false;
    const mine = owner === mirror?.me;
    open.set(seat, {
      x,
      y,
      shape: "ring",
      color: seatColor(seat),
      label: mine ? asker.name : undefined,
      at: performance.now(),
    });
    drop(() => false);
    board.flash({ x, y, shape: "frame", color: seatColor(seat) }, 1400);
    setTimeout(() => drop(({ at }) => performance.now() - at >= ASK_MS - 1), ASK_MS);
    const values = { asker: isolate(asker.name), name: isolate(owner.name), cell: cellName({ x, y }) };
    if (mine) {
      play("notice");
      toast(phrase("shares.asked", values));
    } else if (asker === mirror?.me) toast(phrase("shares.youAsked", values));
    else announce(phrase("shares.othersAsked", values));
    return true;
  }

  session.on("message", (message) => {
    const now = session.mirror?.room.round ?? 0;
    const pressed = message.t === "delta" ? message.presses : [];
    if (open.size > 0) drop((ask) => now !== round || pressed.some(([, x, y]) => x === ask.x && y === ask.y));
    round = now;
  });
  return { note };
}

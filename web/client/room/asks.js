/** @import { Board } from "../board/board.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Cell } from "../protocol/types.js" */
import { ownerOf } from "../game/shares.js";
import { cellName, isolate } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { seatColor } from "../ui/controls.js";
import { announce, toast, withdrawNotices } from "../ui/notices.js";

/** @typedef {Mark & { at: number, notice: string }} Ask */

const ASK_MS = 15_000;

/**
 * Under shares, a mark on a friend's cell asks them to press it. Each player has one such wish at a time, which all
 * see until the cell is pressed.
 * @param {Session} session
 * @param {Board} board
 */
export function asks(session, board) {
  /** @type {Map<number, Ask>} by the seat that asks */
  const open = new Map();
  let round = 0;

  /** @param {(ask: Ask) => boolean} isOver */
  function drop(isOver) {
    for (const [seat, ask] of open) {
      if (!isOver(ask)) continue;
      open.delete(seat);
      withdrawNotices((text) => text === ask.notice);
    }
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
    const [toMe, fromMe] = [owner === mirror?.me, asker === mirror?.me];
    const values = { asker: isolate(asker.name), name: isolate(owner.name), cell: cellName({ x, y }) };
    const notice = toMe
      ? phrase("shares.asked", values)
      : phrase(fromMe ? "shares.youAsked" : "shares.othersAsked", values);
    const color = seatColor(seat);
    drop((ask) => ask === open.get(seat));
    open.set(seat, { x, y, shape: "ring", color, at: performance.now(), notice });
    board.setMarks("asks", [...open.values()]);
    board.flash({ x, y, shape: "frame", color }, 1400);
    setTimeout(() => drop(({ at }) => performance.now() - at >= ASK_MS - 1), ASK_MS);
    if (toMe) play("notice");
    if (toMe || fromMe) toast(notice);
    else announce(notice);
    return true;
  }

  session.on("message", (message) => {
    const now = session.mirror?.room.round ?? 0;
    const pressed = message.t === "delta" ? message.presses : [];
    if (open.size > 0)
      drop(
        (ask) =>
          now !== round ||
          session.mirror?.room.phase !== "playing" ||
          pressed.some(([, x, y]) => x === ask.x && y === ask.y),
      );
    round = now;
  });
  return { note };
}

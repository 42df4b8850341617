/** @import { Session } from "../game/session.js" */
import { carry, takeCarried } from "../lib/carry.js";

/** @typedef {{ round: number, rows: string[], wiring?: number[] }} Drawing a board that a person gave, and the round that it was for */

/** @type {Drawing | undefined} */
let drawing;

/** The last board that was drawn in this room. A race hides it, and play spoils it, so the page remembers it. */
export const lastDrawing = () => drawing;

export function forgetDrawing() {
  drawing = undefined;
}

/** @param {Session} session */
export function rememberDrawings(session) {
  drawing = takeCarried("drawing", session.id);
  session.on("message", ({ t }) => {
    const { room, board } = session.mirror ?? {};
    if (room?.phase !== "editing" || t === "cursors") return;
    drawing =
      board && (board.cells.includes(1) || room.keeps_wiring)
        ? { round: room.round, rows: board.rows(), wiring: room.wiring }
        : undefined;
  });
  addEventListener("pagehide", () => drawing && carry("drawing", session.id, drawing));
}

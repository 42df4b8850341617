// What a room offers someone who has it to themselves.
/** @import { Board } from "../board/board.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { trickFor } from "../game/trick.js";
import { phrase } from "../lib/words.js";
import { stuckHelp } from "../solo/stuck.js";
import { confirm } from "../ui/dialog.js";

/** More presses than this are not thrown away without a question. */
const FEW_PRESSES = 50;

/**
 * @param {Session} session
 * @returns {Promise<boolean>} whether the board starts over
 */
export async function restartAlone(session) {
  const { room, totalPresses = 0 } = session.mirror ?? {};
  const ask = () => confirm(phrase("puzzle.restart.ask"), phrase("puzzle.restart.cost"), phrase("menu.restart.verb"));
  if (!room || (totalPresses > FEW_PRESSES && !(await ask()))) return false;
  await session.request({ t: "restart", round: room.round });
  return true;
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function helpAlone(session, board) {
  const help = stuckHelp(board);

  /** @param {Mirror} mirror */
  function render({ room, alone, totalPresses }) {
    help.element.hidden = !alone || room.phase === "editing" || Boolean(room.district);
    const restart = () => restartAlone(session);
    const easier = async () => {
      // The settings change only before a round's first press.
      if (await restart()) await session.request({ t: "configure", settings: { par: Math.floor(room.par / 2) } });
    };
    const adviser = trickFor(room, room);
    help.render(
      { presses: help.element.hidden ? 0 : totalPresses, par: room.par },
      { restart, easier: room.par > 1 && !room.drawn ? easier : undefined, trick: adviser && (() => adviser) },
    );
  }
  return { element: help.element, render };
}

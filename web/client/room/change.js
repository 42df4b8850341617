/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { Grid } from "../game/grid.js";
import { FAIR_PLAY } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { settingsFields } from "../ui/settings.js";
import { drawBoard } from "./actions.js";
import { forgetDrawing, lastDrawing } from "./drawing.js";

/**
 * Lets the host change the game. A drawn board stays where it can, and otherwise goes only after a question.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openSettings(session, mirror) {
  const { room } = mirror;
  const { setup } = MODES[room.mode];
  const way = room.phase === "editing" ? "editor" : (room.seats === 1 && setup.soloWay) || setup.way;
  const { element, read } = settingsFields(way, { ...room, par: room.target_par });
  formDialog(phrase("menu.change"), [element], phrase("menu.apply"), async () => {
    const settings = read();
    const drawing = lastDrawing();
    const grid = drawing && Grid.fromRows(drawing.rows);
    const unplayed = drawing?.round === mirror.room.round && mirror.room.phase !== "finished";
    const fits = grid?.width === settings.width && grid?.height === settings.height;
    const samePuzzle = settings.rule === room.rule && (settings.par ?? 0) === room.target_par;
    const kept = grid && fits && (settings.edit || (unplayed && samePuzzle && room.phase !== "editing"));
    if (
      unplayed &&
      !kept &&
      !(await confirm(phrase("menu.discard.ask"), phrase("menu.discard.cost"), phrase("menu.discard.verb")))
    )
      return;
    // A drawing goes through the editor, since a large one does not fit into a socket's message.
    await session.request({
      t: "configure",
      settings: { ...settings, ...FAIR_PLAY, par: settings.par ?? 0, edit: settings.edit || kept },
    });
    if (kept) await drawBoard(session, grid);
    else forgetDrawing();
    if (kept && !settings.edit) await session.request({ t: "start" });
    session.moveOn();
  });
}

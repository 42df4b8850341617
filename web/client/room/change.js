/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { Grid } from "../game/grid.js";
import { resized } from "../game/sketch.js";
import { FAIR_PLAY } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { settingsFields } from "../rules/settings.js";
import { confirm, formDialog } from "../ui/dialog.js";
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
  const way =
    room.phase === "editing" && mirror.isHost ? "editor" : (room.seats === 1 && setup.soloWay) || setup.way || "race";
  const { element, read } = settingsFields(way, { ...room, par: room.target_par });
  formDialog(phrase("menu.change"), [element], phrase("menu.apply"), async () => {
    const settings = read();
    const drawing = lastDrawing();
    const { width = room.width, height = room.height } = settings;
    const before = drawing && { grid: Grid.fromRows(drawing.rows), wiring: drawing.wiring };
    const unplayed = drawing?.round === mirror.room.round && mirror.room.phase !== "finished";
    const samePuzzle =
      room.phase !== "editing" &&
      [settings.rule, width, height, settings.district, settings.par ?? 0].join() ===
        [room.rule, room.width, room.height, room.district ?? 0, room.target_par].join();
    const wiring = settings.rule === "wired" ? before?.wiring : undefined;
    const kept =
      before && (settings.edit || (unplayed && samePuzzle))
        ? resized({ grid: before.grid, wiring }, width, height)
        : undefined;
    const cut = kept && before && (kept.grid.litCount() < before.grid.litCount() || (room.keeps_wiring && !wiring));
    const cost = cut ? phrase("menu.discard.part") : phrase("menu.discard.cost");
    if (unplayed && (!kept || cut) && !(await confirm(phrase("menu.discard.ask"), cost, phrase("menu.discard.verb"))))
      return;
    // A drawing goes through the editor, since a large one does not fit into a socket's message.
    await session.request({
      t: "configure",
      settings: {
        ...settings,
        ...FAIR_PLAY,
        par: settings.par ?? 0,
        edit: settings.edit || kept !== undefined,
        wiring: room.keeps_wiring && settings.rule === "wired" ? [] : undefined,
      },
    });
    if (kept) await drawBoard(session, kept.grid, kept.wiring);
    else forgetDrawing();
    if (kept && !settings.edit) await session.request({ t: "start" });
    session.moveOn();
  });
}

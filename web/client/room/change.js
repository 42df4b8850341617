/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../protocol/types.js" */
import { phrase } from "../lib/words.js";
import { wayOf } from "../modes/modes.js";
import { settingsFields } from "../rules/settings.js";
import { confirm, formDialog } from "../ui/dialog.js";

/**
 * Lets the host change the game. The room keeps a drawn board where it can, and otherwise the host is asked first.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openSettings(session, mirror) {
  const { room } = mirror;
  const way = room.phase === "editing" && mirror.isHost ? "editor" : (wayOf(room) ?? "race");
  const { element, read } = settingsFields(way, { ...room, par: room.target_par });
  formDialog(phrase("menu.change"), [element], phrase("menu.apply"), async () => {
    const chosen = read();
    const settings = chosen.playlist ? chosen : { ...chosen, par: chosen.par ?? 0 };
    const loss = lossOfDrawing(mirror, settings);
    if (loss && !(await confirm(phrase("menu.discard.ask"), loss, phrase("menu.discard.verb")))) return;
    const dealsAnew = !settings.edit && (loss || !mirror.room.drawn);
    const wiring = dealsAnew && room.keeps_wiring && settings.rule === "wired" ? [] : undefined;
    await session.request({ t: "configure", settings: { ...settings, wiring } });
    session.moveOn();
  });
}

/**
 * What these settings would cost a drawing that has yet to be played.
 * @param {Mirror} mirror
 * @param {Settings} settings
 */
function lossOfDrawing({ room, board }, { edit, rule, width = 0, height = 0, district = 0, par }) {
  const editing = room.phase === "editing";
  if (!room.drawn && !(editing && (room.keeps_wiring || board?.litCount()))) return undefined;
  if (!edit) {
    const before = [room.rule, room.width, room.height, room.district ?? 0, room.target_par];
    return editing || [rule, width, height, district, par].join() !== before.join()
      ? phrase("menu.discard.cost")
      : undefined;
  }
  // Outside the editor, the page is not shown the drawing's lights.
  const isCut = (/** @type {number} */ i) => i % room.width >= width || Math.floor(i / room.width) >= height;
  const cut = editing ? board?.cells.some((lit, i) => lit && isCut(i)) : width < room.width || height < room.height;
  return cut || (room.keeps_wiring && rule !== "wired") ? phrase("menu.discard.part") : undefined;
}

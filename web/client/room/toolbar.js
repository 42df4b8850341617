/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Table } from "./table.js" */
import { h, setText } from "../lib/dom.js";
import { isKey, isUndoKey } from "../lib/keys.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/notices.js";

/**
 * What a player does besides pressing.
 * @param {Session} session
 * @param {Table} table
 */
export function toolbar(session, table) {
  /** @param {"undo" | "hint"} t */
  const send = (t) => () => session.mirror?.inPlay && session.command({ t, round: session.mirror.room.round });
  const undo = button(phrase("tool.undo"), send("undo"), { icon: "undo" });
  const hint = button(phrase("tool.hint"), send("hint"), { icon: "bulb", title: phrase("tool.hint.cost") });
  const togglePointing = () => {
    table.pointing = !table.pointing;
    point.ariaPressed = String(table.pointing);
    if (table.pointing) toast(phrase("tool.point.how"));
  };
  const point = button(phrase("tool.point"), togglePointing, { icon: "pin" });
  const note = h("p", { class: "muted" });
  const element = h("div", { class: "row center toolbar" }, undo, hint, point, note);

  // Letters act only while the board has the focus, so they never fire under speech input or typing.
  table.board.addEventListener("keydown", (event) => {
    if (isUndoKey(event)) undo.click();
    else if (isKey(event, "h") && !hint.hidden) hint.click();
  });

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me } = mirror;
    element.hidden = !me || room.phase === "editing";
    const out = !mirror.roundRules.takesPart(me);
    undo.hidden = out;
    hint.hidden = out || !mirror.roundRules.allowsHints(room);
    undo.disabled = hint.disabled = !mirror.inPlay;
    point.hidden = !mirror.roundRules.offers.includes("point") || room.seats < 2;
    point.ariaPressed = String(table.pointing);
    note.hidden = !out || room.phase === "finished";
    const done = me?.status === "cleared" ? phrase("tool.cleared") : phrase("tool.out");
    setText(note, me?.racing ? done : phrase("tool.missed"));
  }

  return { element, render };
}

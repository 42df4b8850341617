/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Table } from "./table.js" */
import { h, setText } from "../lib/dom.js";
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
  const undo = button("Undo", send("undo"), { icon: "undo" });
  const hint = button("Hint", send("hint"), { icon: "bulb", title: "Marks the round as assisted" });
  const togglePointing = () => {
    table.pointing = !table.pointing;
    point.ariaPressed = String(table.pointing);
    if (table.pointing) toast("Choose the light that the others should look at.");
  };
  const point = button("Point", togglePointing, { icon: "pin" });
  const note = h("p", { class: "muted" });
  const element = h("div", { class: "row center toolbar" }, undo, hint, point, note);

  // Letters act only while the board has the focus, so they never fire under speech input or typing.
  table.board.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    const letter = altKey || repeat ? "" : key.toLowerCase();
    if (letter === (ctrlKey || metaKey ? "z" : "u")) undo.click();
    else if (letter === "h" && !ctrlKey && !metaKey && !hint.hidden) hint.click();
  });

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me } = mirror;
    element.hidden = !me || room.phase === "editing";
    const out = !mirror.roundRules.takesPart(me);
    undo.hidden = out;
    hint.hidden = out || !mirror.roundRules.allowsHints(room);
    undo.disabled = hint.disabled = !mirror.inPlay;
    point.hidden = !mirror.roundRules.offers.includes("point") || room.players.length < 2;
    point.ariaPressed = String(table.pointing);
    note.hidden = !out || room.phase === "finished";
    const done = me?.status === "cleared" ? "Cleared! The others are still racing." : "You are out of this round.";
    setText(note, me?.racing ? done : "This race began without you. You can join the next.");
  }

  return { element, render };
}

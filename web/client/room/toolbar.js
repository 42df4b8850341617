/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Command } from "../protocol/types.js" */
/** @import { Playfield } from "./playfield.js" */
import { h, setText } from "../lib/dom.js";
import { isKey, isUndoKey } from "../lib/keys.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { restartAlone } from "./alone.js";

/**
 * What a player does besides pressing.
 * @param {Session} session
 * @param {Playfield} playfield
 */
export function toolbar(session, playfield) {
  /** @param {(round: number) => Command} make */
  const send = (make) => () => session.mirror?.inPlay && session.command(make(session.mirror.room.round));
  /** In a city, the cell in the district that the player is looking at. */
  const here = () => {
    const { view, cursor } = playfield.board;
    const { x, y } = view.toBoard(view.width / 2, view.height / 2);
    const middle = { x: Math.floor(x), y: Math.floor(y) };
    return view.shows(cursor) || !view.contains(middle) ? cursor : middle;
  };
  const undo = button(
    phrase("tool.undo"),
    send((round) => ({ t: "undo", round })),
    { icon: "undo" },
  );
  const restart = button(phrase("menu.restart.verb"), () => restartAlone(session), { icon: "restart" });
  const askHint = send((round) => ({ t: "hint", round, ...(session.mirror?.room.district ? here() : {}) }));
  const takeHint = async () => {
    const endsStreak = session.mirror?.room.streak && !session.mirror.room.assisted;
    if (!endsStreak || (await confirm(phrase("shares.hint.ask"), phrase("shares.hint.cost"), phrase("tool.hint"))))
      askHint();
  };
  const show = button(
    phrase("shares.show"),
    send((round) => ({ t: "show", round })),
    { icon: "eye" },
  );
  const hint = button(phrase("tool.hint"), takeHint, { icon: "bulb", title: phrase("tool.hint.cost") });
  const call = button(phrase("city.help"), () => playfield.mark(here()), { icon: "people" });
  const togglePointing = () => {
    playfield.pointing = !playfield.pointing;
    point.ariaPressed = String(playfield.pointing);
    if (playfield.pointing) toast(phrase("tool.point.how"));
  };
  const point = button(phrase("tool.point"), togglePointing, { icon: "pin" });
  const note = h("p", { class: "muted" });
  const element = h("div", { class: "row center toolbar" }, undo, restart, hint, show, point, call, note);

  // Letters act only while the board has the focus, so they never fire under speech input or typing.
  playfield.board.addEventListener("keydown", (event) => {
    if (isUndoKey(event)) undo.click();
    else if (isKey(event, "h") && !hint.hidden) hint.click();
    else if (isKey(event, "s") && !show.hidden) show.click();
  });

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me } = mirror;
    element.hidden = !me || room.phase === "editing";
    const shareless = room.shares && room.owners && !room.owners.includes(me?.seat ?? -1);
    const out = !mirror.roundRules.takesPart(me) || Boolean(shareless);
    show.hidden = out || room.shares !== "hidden";
    show.disabled = !mirror.inPlay;
    undo.hidden = out;
    hint.hidden =
      out || (Boolean(room.host_leads) && !mirror.leads) || !(mirror.roundRules.allowsHints(room) || me?.hints);
    restart.hidden = !mirror.alone;
    restart.disabled = !mirror.inPlay;
    undo.disabled = !mirror.inPlay;
    hint.disabled = !mirror.inPlay;
    point.hidden = !mirror.canPoint || Boolean(room.district || room.shares);
    call.hidden = !mirror.canPoint || !room.district;
    point.ariaPressed = String(playfield.pointing);
    note.hidden = !out || room.phase === "finished" || (room.phase === "countdown" && Boolean(room.rounds));
    const done = me?.status === "cleared" ? phrase("tool.cleared") : phrase("tool.out");
    setText(note, shareless ? phrase("shares.nextBoard") : me?.racing ? done : phrase("tool.missed"));
  }

  return { element, render };
}

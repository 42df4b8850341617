/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { fill, h, setText } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { shield } from "../ui/shield.js";
import { personRow, readOutsiders } from "./outsiders.js";

/**
 * The button by which the host and the moderators let newcomers in. Their names show only when it is pressed.
 * @param {Session} session
 */
export function waitingRoom(session) {
  const label = h("span");
  const list = waitingList(session);
  const open = async () => {
    await list.refresh();
    openDialog(phrase("waiting.title"), list.element);
  };
  const element = button(label, open, { icon: "people", class: "small", hidden: true });
  let known = 0;
  // The count stays as it is when someone types their name.
  session.on(
    "message",
    ({ t }) =>
      ["waiting", "state", "welcome"].includes(t) && list.element.isConnected && list.refresh().catch(console.warn),
  );
  /** @param {Mirror} mirror */
  function render({ room, moderates }) {
    const n = room.waiting ?? 0;
    element.hidden = !moderates || !room.waiting_room;
    setText(label, phrase("waiting.count", { n }));
    if (moderates && n > 0 && known === 0) {
      toast(phrase("waiting.someone"));
      play("notice");
    }
    known = n;
  }
  return { element, render };
}

/** @param {Session} session */
function waitingList(session) {
  const element = h("div", { class: "stack", tabindex: -1 });
  /**
   * @param {string | undefined} player
   * @param {boolean} on
   */
  const answer = (player, on) => async () => {
    await session.request({ t: "admit", player, on });
    await refresh();
  };
  let asked = 0;
  const refresh = async () => {
    asked++;
    const turn = asked;
    const { waiting } = await readOutsiders(session);
    if (turn !== asked) return;
    const hadFocus = element.contains(document.activeElement);
    const rows = waiting.map((person) =>
      personRow(person, [
        [phrase("waiting.admit"), answer(person.id, true)],
        [phrase("waiting.refuse"), answer(person.id, false)],
      ]),
    );
    fill(
      element,
      rows.length > 1 && button(phrase("waiting.admitAll"), answer(undefined, true), { class: "primary" }),
      rows.length > 0
        ? h("ul", { class: "plain waiting" }, rows)
        : h("p", { class: "muted" }, phrase("waiting.nobody")),
    );
    if (hadFocus) element.focus();
    if (element.isConnected) shield();
  };
  return { element, refresh };
}

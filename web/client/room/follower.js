/** @import { Session } from "../game/session.js" */
import { h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button, copy, field } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";

/**
 * Has the host's lasting overlay show this room, and gives its address.
 * @param {Session} session
 */
async function point(session, replace = false) {
  /** @type {{ id: string }} */
  const { id } = await apiAsGuest("PUT", `/rooms/${session.id}/overlay`, { replace });
  return linkTo(`/follow/${id}`);
}

/** @param {Session} session whose room the lasting overlay moves to, if this browser hosts it and uses one */
export function leadOverlay(session) {
  session.on("message", ({ t }) => {
    if (t === "welcome" && session.mirror?.isHost && load().overlay) point(session).catch(console.warn);
  });
}

/** @param {Session} session */
export async function openFollower(session) {
  let address = await point(session);
  save({ overlay: true });
  const input = h("input", { readonly: true });
  const show = () => {
    input.value = load().hideLinks ? phrase("invite.hidden") : address;
  };
  const replace = async () => {
    if (!(await confirm(phrase("follow.replace"), phrase("follow.replace.cost"), phrase("follow.replace")))) return;
    address = await point(session, true);
    show();
  };
  show();
  const copyIt = button(phrase("invite.copy"), () => copy(address), { class: "primary", autofocus: true });
  openDialog(
    phrase("follow.title"),
    h("p", { class: "muted" }, phrase("follow.about")),
    h("div", { class: "invite" }, h("div", { class: "link" }, field(phrase("invite.overlay"), input), copyIt)),
    button(phrase("follow.replace"), replace, { class: "small" }),
  );
}

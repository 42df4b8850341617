/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { fill, h } from "../lib/dom.js";
import { pageUrl } from "../lib/frame.js";
import { linkTo, prepareLinks } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button, copy, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { loopbackWarning, qrPicture } from "../ui/qr.js";
import { openFollower } from "./follower.js";

/**
 * Puts the room's id into the address bar, or takes it out. The history entry keeps it either way.
 * @param {Pick<Session, "id" | "role">} session
 */
export function syncAddress({ id, role }) {
  history.replaceState(
    { ...history.state, room: id },
    "",
    pageUrl(`/${role === "player" ? "r" : "w"}/${load().hideLinks ? "hidden" : id}`),
  );
  dispatchEvent(new Event("linkschange"));
}

/**
 * Covers whatever leads into the room, in any case and wherever it stands in a text.
 * @param {string} text
 * @param {Session} session
 */
export function maskLinks(text, { id, mirror }) {
  const secrets = [id, mirror?.room.watch, mirror?.room.code].filter((secret) => /^\w+$/.test(secret ?? ""));
  return text.replace(new RegExp(secrets.join("|"), "gi"), "•••");
}

/** @param {Mirror} mirror */
export const offersSeats = ({ room, me }) => me !== undefined && room.seats > 1 && !room.kind;

/** @param {Session} session */
export async function openInvite(session) {
  if (!session.mirror) return;
  const { room } = session.mirror;
  await prepareLinks();
  const base = linkTo("");
  const seatsToOffer = offersSeats(session.mirror);
  const offered = /** @type {const} */ ([
    ["play", `/r/${session.id}`],
    ["watch", `/w/${room.watch}`],
    ["overlay", `/overlay/${room.watch}`],
  ]).slice(seatsToOffer ? 0 : 1);
  const links = h("div", { class: "stack invite" });
  const render = () => {
    const { hideLinks } = load();
    const [label, path] = offered[0];
    const rows = offered.map(([name, each], index) => {
      const first = index === 0 && { class: "primary", autofocus: true };
      const props = { "aria-label": phrase(`invite.${name}.copy`), ...first };
      const input = h("input", { readonly: true, value: hideLinks ? phrase("invite.hidden") : base + each });
      return h(
        "div",
        { class: "link" },
        field(phrase(`invite.${name}`), input),
        button(phrase("invite.copy"), () => copy(base + each), props),
      );
    });
    fill(links, !hideLinks && qrPicture(path, phrase(`invite.${label}`)), rows);
  };
  const hide = h("input", { type: "checkbox", checked: load().hideLinks });
  hide.addEventListener("change", () => {
    save({ hideLinks: hide.checked });
    syncAddress(session);
    render();
  });
  render();
  openDialog(
    seatsToOffer ? phrase("invite.title") : phrase("invite.share"),
    links,
    session.mirror.isHost &&
      button(phrase("follow.title"), () => openFollower(session), { icon: "eye", class: "small" }),
    loopbackWarning(),
    h("label", { class: "check" }, hide, phrase("invite.hide")),
  );
}

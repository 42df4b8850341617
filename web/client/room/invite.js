/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { fill, h } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { button, copy, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/**
 * Puts the room's id into the address bar, or takes it out. The history entry keeps it either way.
 * @param {Pick<Session, "id" | "role">} session
 */
export function syncAddress({ id, role }) {
  history.replaceState({ room: id }, "", `/${role === "player" ? "r" : "w"}/${load().hideLinks ? "hidden" : id}`);
}

/** @param {Mirror} mirror */
export const offersSeats = ({ room, me }) => me !== undefined && room.seats > 1 && !room.kind;

/** @param {Session} session */
export async function openInvite(session) {
  if (!session.mirror) return;
  const { room } = session.mirror;
  const base = await linkTo("");
  const seatsToOffer = offersSeats(session.mirror);
  const offered = [
    ["Link to play", `/r/${session.id}`],
    ["Link to watch", `/w/${room.watch}`],
    ["Overlay for a stream", `/overlay/${room.watch}`],
  ].slice(seatsToOffer ? 0 : 1);
  const links = h("div", { class: "stack invite" });
  const render = () => {
    const { hideLinks } = load();
    const [label, path] = offered[0];
    const src = `/api/v1/qr?${new URLSearchParams({ path })}`;
    const rows = offered.map(([name, each], index) => {
      const first = index === 0 && { class: "primary", autofocus: true };
      const props = { "aria-label": `Copy ${name.toLowerCase()}`, ...first };
      const input = h("input", { readonly: true, value: hideLinks ? "Hidden" : base + each });
      return h(
        "div",
        { class: "link" },
        field(name, input),
        button("Copy", () => copy(base + each), props),
      );
    });
    fill(links, !hideLinks && h("img", { src, alt: `QR code: ${label.toLowerCase()}`, width: 200, height: 200 }), rows);
  };
  const hide = h("input", { type: "checkbox", checked: load().hideLinks });
  hide.addEventListener("change", () => {
    save({ hideLinks: hide.checked });
    syncAddress(session);
    render();
  });
  render();
  const loopback = /^(localhost|127\.|\[::1\])/.test(new URL(base).hostname);
  const advice = "These links work on this computer alone. To reach others, start the server with ";
  openDialog(
    seatsToOffer ? "Invite" : "Share",
    links,
    loopback && h("p", { class: "muted fine" }, advice, h("code", {}, "--addr=:8080"), "."),
    h("label", { class: "check" }, hide, "Keep links off the screen, the address bar too"),
  );
}

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { openActions } from "../room/actions.js";
import { openHouseRules } from "../room/house-rules.js";
import { openInvite } from "../room/invite.js";
import { button } from "../ui/controls.js";
import { formDialog, openDialog } from "../ui/dialog.js";
import { qrPicture } from "../ui/qr.js";
import { offerCsv } from "./csv.js";
import { eventOptions } from "./options.js";

/**
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openHostMenu(session, mirror) {
  const { room } = mirror;
  const scored = room.round > 1 || room.phase === "finished";
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const changeOptions = () => {
    const { element, read } = eventOptions(room);
    formDialog(phrase("settings.more"), [element], phrase("menu.apply"), () =>
      session.request({ t: "configure", settings: read() }),
    );
  };
  openActions(phrase("event.title"), [
    document.fullscreenEnabled && ["fit", phrase("host.fullScreen"), fullScreen],
    ["link", phrase("host.links"), () => openInvite(session)],
    ["person", phrase("host.phone"), () => offerSteering(session)],
    !room.over && [
      "lock",
      phrase(room.locked ? "menu.unlock" : "menu.lock"),
      () => session.request({ t: "lock", on: !room.locked }),
    ],
    [
      "chat",
      room.chat_off ? phrase("host.chatOn") : phrase("host.chatOff"),
      () => session.request({ t: "configure", settings: { chat_off: !room.chat_off } }),
    ],
    ["people", phrase("rules.title"), () => openHouseRules(session, mirror)],
    !room.over && ["settings", phrase("settings.more"), changeOptions],
    Boolean(room.standings_id) && [
      "trophy",
      phrase("host.standings"),
      () => open(url(`/standings/${room.standings_id}`)),
    ],
    scored && ["download", phrase("standings.csv"), () => offerCsv(`/rooms/${session.id}/standings`)],
  ]);
}

/** @param {Session} session makes another device the host too, by the code that moves a player between devices */
async function offerSteering(session) {
  /** @type {{ code: string }} */
  const { code } = await apiAsGuest("POST", "/players/me/transfer", {});
  const secret = h("p", { class: "code", hidden: true }, code);
  const reveal = button(phrase("me.showCode"), () => {
    secret.hidden = !secret.hidden;
  });
  openDialog(
    phrase("host.phone"),
    h(
      "div",
      { class: "stack invite steering" },
      qrPicture(`/j?host=${session.id}`, phrase("host.phone")),
      h("p", {}, phrase("host.phone.about")),
      reveal,
      secret,
    ),
  );
}

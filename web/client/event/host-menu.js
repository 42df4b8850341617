/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { openActions } from "../room/actions.js";
import { openHouseRules } from "../room/house-rules.js";
import { openInvite } from "../room/invite.js";
import { formDialog } from "../ui/dialog.js";
import { offerCsv } from "./csv.js";
import { eventOptions } from "./options.js";
import { offerSteering } from "./steering.js";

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
    currentGuest()?.id === room.host && ["person", phrase("host.phone"), () => offerSteering(session.id)],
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

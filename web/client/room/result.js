/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { aftermath } from "../compete/aftermath.js";
import { fill, h, setText } from "../lib/dom.js";
import { rebuild } from "../lib/render.js";
import { SCREENS } from "../modes/screens.js";
import { button, linkButton } from "../ui/controls.js";
import { readyButton } from "./lobby.js";
import { openSettings } from "./menu.js";

/**
 * The win screen.
 * @param {Session} session
 */
export function result(session) {
  const heading = h("h2", { tabindex: -1 });
  const lamps = Array.from({ length: 7 }, (_, index) => h("i", { "--index": index }));
  const sparks = h("div", { class: "sparks", "aria-hidden": true }, lamps);
  const [details, extras, more] = [h("div", { class: "stack" }), h("div", { class: "row center" }), h("div")];
  const next = readyButton(session);
  const element = h(
    "section",
    { class: "card stack panel result" },
    sparks,
    heading,
    details,
    next.element,
    more,
    extras,
  );
  let shownRound = 0;

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me, isHost } = mirror;
    if (room.phase !== "finished") return;
    const { title, happy } = mirror.roundRules.outcome(mirror);
    setText(heading, title);
    element.classList.toggle("happy", happy);
    // Built once, so that the result stays as it was when players come and go.
    if (shownRound !== room.round) fill(details, SCREENS[room.mode].result(room));
    shownRound = room.round;

    const left = Math.ceil(((room.next_at ?? 0) - session.now()) / 1000);
    next.render(mirror.roundRules.nextLabel(room), left > 0 ? ` (${left})` : "");
    if (room.kind === "daily" || room.abandoned) next.element.hidden = true;
    rebuild(more, [room.round, room.replay], () => aftermath(room, me?.id));
    const replay = room.kind !== "daily" && room.replay;
    rebuild(extras, [replay, isHost], () => [
      replay && linkButton("Replay", `/replay/${replay}`, { icon: "play", class: "small", target: "_blank" }),
      isHost && button("Change the game", () => openSettings(session, mirror), { icon: "settings", class: "small" }),
    ]);
  }

  return { element, render, focus: () => heading.focus() };
}

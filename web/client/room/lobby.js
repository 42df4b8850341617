/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player, Room } from "../game/types.js" */
import { h, setText } from "../lib/dom.js";
import { clock, RULES } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { avatar, button, playerName } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { rulePicture } from "../ui/rule-picture.js";
import { openInvite } from "./invite.js";
import { openBots, openSettings } from "./menu.js";

/** @param {Room} room */
function terms(room) {
  const goal = room.goal === "fewest" ? "The fewest presses win; time breaks a tie." : "The first to clear wins.";
  const sentences = [
    room.kind === "daily" ? "The clock starts when the board appears." : goal,
    RULES[room.rule].summary,
    `Time limit ${clock(room.time_limit_ms)}.`,
    room.hide_boards && room.kind !== "daily" && "Rivals' boards are hidden.",
    room.hints && "Hints are allowed.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Player} player */
function readiness(player) {
  const state =
    player.online && player.ready
      ? h("span", { class: "good" }, icon("check"), "Ready")
      : h("span", { class: "muted" }, player.online ? "Not ready" : "Away");
  return h("li", {}, avatar(player), playerName(player), state);
}

/**
 * The button that says this player is ready. It keeps the focus once it has been pressed.
 * @param {Session} session
 */
export function readyButton(session) {
  const element = button("", () => session.mirror?.me?.ready || session.request({ t: "ready" }), {
    class: "primary large",
  });
  /**
   * @param {string} label
   * @param {string} [suffix]
   */
  const render = (label, suffix = "") => {
    const me = session.mirror?.me;
    element.hidden = !me;
    element.ariaDisabled = String(me?.ready === true);
    setText(element, (me?.ready ? "You are ready" : label) + suffix);
  };
  return { element, render };
}

/**
 * A race's ready check.
 * @param {Session} session
 */
export function lobby(session) {
  const heading = h("h2", { tabindex: -1 }, "Get ready");
  const about = h("div", { class: "help-rule" });
  const list = h("ul", { class: "plain ready-list" });
  const ready = readyButton(session);
  const [waiting, timer] = [h("span", { role: "status" }), h("span")];
  const note = h("p", { class: "muted note" }, waiting, timer);
  const extras = h("div", { class: "row center" });
  const element = h("section", { class: "card stack panel lobby" }, heading, about, list, ready.element, note, extras);

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me, isHost } = mirror;
    element.hidden = room.phase !== "lobby";
    if (element.hidden) return;
    rebuild(about, [terms(room)], () => [rulePicture(room.rule), h("p", { class: "muted" }, terms(room))]);
    rebuild(list, room.players, () => room.players.map(readiness));
    ready.render("Ready");
    const alone = !room.kind && room.players.filter((player) => player.online).length < 2;
    setText(waiting, alone ? "A race needs a rival." : me?.ready ? "Waiting for the others." : "");
    const left = Math.ceil(((room.next_at ?? 0) - session.now()) / 1000);
    setText(timer, left > 0 ? ` ${room.kind ? "The room waits" : "The race starts in"} ${left} s.` : "");
    const free = room.players.length < room.seats && !room.kind;
    rebuild(extras, [isHost, free, me?.id], () => [
      me && free && button("Invite a rival", () => openInvite(session), { icon: "link", class: "small" }),
      isHost && free && button("Add a bot", () => openBots(session), { icon: "bot", class: "small" }),
      isHost && button("Change the game", () => openSettings(session, mirror), { icon: "settings", class: "small" }),
    ]);
  }

  return {
    element,
    render,
    focus: () => (ready.element.hidden ? heading : ready.element).focus({ preventScroll: true }),
  };
}

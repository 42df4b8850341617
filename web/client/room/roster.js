/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player } from "../protocol/types.js" */
/** @import { Playfield } from "./playfield.js" */
import { canHover, h, setText } from "../lib/dom.js";
import { playerCount } from "../lib/format.js";
import { keyedList, rebuild, throttle } from "../lib/render.js";
import { amount, phrase } from "../lib/words.js";
import { avatar, button, field, playerName } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { isMuted } from "./mutes.js";
import { openPerson } from "./person.js";

const CROWD_ROWS = 4;
const MAX_FOUND = 30;

/**
 * Who is in the room. A crowd is cut down to those near the viewer and the most active.
 * @param {Session} session
 * @param {Playfield} playfield
 */
export function roster(session, playfield) {
  /** @param {Player} shown */
  const row = (shown) => {
    const [who, tally] = [h("span", { class: "who" }), h("span", { class: "tally" })];
    const onclick = () => openPerson(session, playfield, shown);
    /** @param {Player} player */
    const update = (player) => {
      shown = player;
      const { room, me } = session.mirror ?? {};
      const muted = player.muted || isMuted(player.id);
      const tags = [
        player.id === me?.id && phrase("roster.you"),
        player.id === room?.host && phrase("roster.host"),
        player.moderator && player.id !== room?.host && phrase("roster.moderator"),
        !player.online && phrase("roster.away"),
        muted && phrase("roster.muted"),
      ];
      rebuild(who, [player.seat, player.name, tags], () => [
        avatar(player),
        playerName(player),
        ...tags.map((tag) => tag && h("span", { class: "badge" }, tag)),
      ]);
      const counted = room?.phase === "playing" || room?.phase === "finished";
      setText(tally, counted && !player.hidden ? amount(player.presses) : "");
    };
    return { element: h("li", {}, h("button", { type: "button", onclick }, who, tally)), update };
  };
  /** @param {string} [title] */
  const group = (title) => {
    const list = h("ul", { class: "plain people" });
    const element = h("div", {}, title && h("h3", { class: "eyebrow" }, title), list);
    return { element, show: keyedList(list, (/** @type {Player} */ player) => player.id, row) };
  };
  const players = () => session.mirror?.room.players ?? [];

  const findPlayer = () => {
    const found = group();
    const input = h("input", { type: "search", autofocus: true });
    const search = () => {
      const matches = players().filter(({ name }) => name.toLowerCase().includes(input.value.toLowerCase()));
      found.show(matches.slice(0, MAX_FOUND));
    };
    input.addEventListener("input", search);
    search();
    const dialog = openDialog(phrase("roster.find"), field(phrase("header.name"), input), found.element);
    // It closes first, so that the player's own dialog returns the focus to the page.
    found.element.addEventListener("click", () => dialog.close(), { capture: true });
  };

  const [everyone, near, active] = [group(), group(phrase("roster.near")), group(phrase("roster.active"))];
  const find = button(phrase("roster.find"), findPlayer, { class: "small" });
  const crowd = h("div", { class: "crowd" }, near.element, active.element, find);
  const [heading, audience] = [h("h2"), h("span", { class: "muted" })];
  const head = h("div", { class: "card-head" }, heading, audience);
  const element = h(
    "section",
    { class: "card roster", "aria-label": phrase("roster.label") },
    head,
    everyone.element,
    crowd,
  );

  const renderCrowd = throttle(1000, () => {
    // The lists hold still under a mouse or the focus, so that nobody is chosen by mistake.
    if (crowd.querySelector(canHover() ? "ul:hover, ul :focus-visible" : "ul :focus-visible")) return;
    const nearby = playfield.presence.inView().slice(0, CROWD_ROWS);
    const busiest = players().toSorted((a, b) => b.presses - a.presses);
    near.element.hidden = nearby.length === 0;
    near.show(nearby);
    active.show(busiest.slice(0, CROWD_ROWS));
  });

  /** @param {Mirror} mirror */
  function render({ room, me, crowded }) {
    setText(heading, playerCount(room.players.length));
    setText(audience, room.spectators ? phrase("roster.watching", { n: room.spectators }) : "");
    crowd.hidden = !crowded;
    everyone.show(crowded ? (me ? [me] : []) : room.players);
    if (crowded) renderCrowd();
  }

  return { element, render };
}

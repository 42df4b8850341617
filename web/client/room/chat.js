/** @import { Session } from "../game/session.js" */
/** @import { Line } from "../protocol/types.js" */

import { PENDING_MS } from "../game/session.js";
import { h, setText } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { keyedList, rebuild } from "../lib/render.js";
import { play } from "../lib/sound.js";
import { load } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { playerName, seatColor } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { composer } from "./composer.js";
import { maskLinks } from "./invite.js";
import { isMuted } from "./mutes.js";

const MAX_LINES = 200;
const MAX_BUBBLES = 2;
const BUBBLE_MS = 3500;
/** An older line is history, and arrives without a sound. */
const FRESH_MS = 5000;

/**
 * The room's chat, and the bubbles that show it beside the board while the chat itself is out of sight.
 * @param {Session} session
 * @param {(person: { id: string, name: string, line: Line }) => void} onPerson
 */
export function chat(session, onPerson) {
  /** @type {Map<number, Line>} */
  const lines = new Map();
  const log = h("div", { class: "lines", role: "log", "aria-label": phrase("chat.messages"), tabindex: 0 });
  const unsent = h("div", { class: "unsent muted" });
  /** @type {WeakMap<Element, Line>} */
  const bubbleLines = new WeakMap();
  const bubbles = h("div", { class: "bubbles", "aria-hidden": true });

  /** @param {Line} line */
  const nameOf = (line) => session.mirror?.names.nameOf(line.player) ?? line.name;
  /** @param {string} text */
  const masked = (text) => (load().hideLinks ? maskLinks(text, session) : text);
  /** @param {Line} line */
  const colorOf = (line) => {
    const seat = session.mirror?.room.players.find(({ id }) => id === line.player)?.seat;
    return seat === undefined ? "var(--edge)" : seatColor(seat);
  };
  /** @param {Line} line */
  const row = (line) => {
    const onclick = () => onPerson({ id: line.player, name: nameOf(line), line });
    const author = h("button", { type: "button", onclick });
    const channel = line.channel === "spectators" && h("span", { class: "badge" }, phrase("chat.watching"));
    const text = h("bdi");
    const update = () => {
      rebuild(author, [nameOf(line)], () => [playerName({ id: line.player, name: nameOf(line) })]);
      text.classList.toggle("muted", isMuted(line.player));
      setText(text, isMuted(line.player) ? phrase("chat.muted") : masked(line.text));
    };
    return { element: h("p", { "--seat": colorOf(line) }, author, channel, " ", text), update };
  };
  const show = keyedList(log, (/** @type {Line} */ line) => `${line.id} ${line.at}`, row);
  const follow = followEnd(log);
  const render = () => {
    const kept = [...lines.values()].filter((line) => !line.reaction).sort((a, b) => a.id - b.id);
    // A muted author keeps one blank line, since a spectator could otherwise never be unmuted.
    const firstOf = new Map(kept.toReversed().map((line) => [line.player, line]));
    show(kept.filter((line) => !isMuted(line.player) || firstOf.get(line.player) === line));
    follow();
  };
  for (const change of ["mutechange", "linkschange"]) addEventListener(change, render);
  log.dataset.empty = phrase("chat.empty");

  /** Shows the lines that wait for the connection. */
  const renderUnsent = () => {
    const waiting = session.pending.flatMap(({ command, at }) =>
      command.t === "chat" && performance.now() - at > PENDING_MS ? [command.text] : [],
    );
    rebuild(unsent, waiting, () =>
      waiting.map((text) => h("p", {}, phrase("chat.unsent", { text: isolate(masked(text)) }))),
    );
  };

  /** @param {Line} line */
  const bubble = (line) => {
    if (line.reaction) announce(`${isolate(nameOf(line))}: ${line.text}`);
    else if (line.player !== currentGuest()?.id && !session.mirror?.crowded) play("notice");
    const box = log.getBoundingClientRect();
    if (!line.reaction && box.height > 0 && box.bottom < innerHeight) return;
    const props = { "--seat": colorOf(line), class: line.reaction && "reaction" };
    const element = h("p", props, playerName({ id: line.player, name: nameOf(line) }), h("bdi", {}, masked(line.text)));
    bubbleLines.set(element, line);
    bubbles.append(element);
    if (bubbles.children.length > MAX_BUBBLES) bubbles.firstChild?.remove();
    setTimeout(() => element.remove(), BUBBLE_MS);
  };

  /** @param {(line: Line) => boolean} goes */
  const takeOff = (goes) => {
    for (const line of lines.values()) if (goes(line)) lines.delete(line.id);
    for (const element of [...bubbles.children]) {
      const line = bubbleLines.get(element);
      if (line && goes(line)) element.remove();
    }
    render();
  };

  /** The time of the newest line from before the last welcome, which gets no second bubble. */
  let heardAt = 0;
  session.on("message", (message) => {
    // The room sends its lines again after a welcome, less those that were deleted meanwhile.
    if (message.t === "welcome") {
      heardAt = Math.max(heardAt, ...[...lines.values()].map(({ at }) => at));
      takeOff(() => true);
    }
    if (message.t === "withdrawn") takeOff(({ id, player }) => id === message.line || player === message.author);
    if (message.t === "renamed") {
      bubbles.replaceChildren();
      render();
    }
    if (message.t === "player" && !session.mirror?.crowded) render();
    if (message.t !== "chat") return;
    const delay = session.role === "spectator" ? (session.mirror?.room.spectator_delay_ms ?? 0) : 0;
    for (const line of message.lines.filter(({ id, at }) => lines.get(id)?.at !== at)) {
      lines.set(line.id, line);
      if (!isMuted(line.player) && line.at > heardAt && session.now() - line.at < FRESH_MS + delay) bubble(line);
    }
    for (const id of [...lines.keys()].slice(0, -MAX_LINES)) lines.delete(id);
    render();
  });

  const element = h(
    "section",
    { class: "card chat", "aria-label": phrase("chat.title") },
    h("h2", {}, phrase("chat.title")),
    log,
    unsent,
    composer(session),
  );
  return { element, bubbles, render: renderUnsent };
}

/**
 * Keeps a list at its end as it grows or is resized, unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @returns {() => void} to be called when its content has changed
 */
function followEnd(list) {
  let following = true;
  let lastTop = 0;
  list.addEventListener("scroll", () => {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    // A list that shrinks leaves its end without anyone scrolling back.
    following = atEnd || (following && list.scrollTop >= lastTop);
    lastTop = list.scrollTop;
  });
  const follow = () => {
    if (following) list.scrollTop = list.scrollHeight;
  };
  new ResizeObserver(follow).observe(list);
  return follow;
}

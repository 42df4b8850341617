/** @import { Session } from "../game/session.js" */
/** @import { Line } from "../game/types.js" */
import { messageOf } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { currentGuest, ensureGuest } from "../lib/identity.js";
import { keyedList } from "../lib/render.js";
import { play } from "../lib/sound.js";
import { button, seatColor } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { announce, toast } from "../ui/notices.js";
import { isMuted } from "./mutes.js";

const REACTIONS = ["👍", "🎉", "😮", "😅", "🤔", "❤️"];
const MAX_LENGTH = 280;
const MAX_LINES = 200;
const MAX_BUBBLES = 3;
const BUBBLE_MS = 3500;
/** An older line is history, and arrives without a sound. */
const FRESH_MS = 5000;

/**
 * The room's chat, and the bubbles that show it beside the board while the chat itself is out of sight.
 * @param {Session} session
 * @param {(person: { id: string, name: string }) => void} onPerson
 */
export function chat(session, onPerson) {
  /** @type {Map<number, Line>} */
  const lines = new Map();
  const log = h("div", { class: "lines", role: "log", "aria-label": "Messages", tabindex: 0 });
  const bubbles = h("div", { class: "bubbles", "aria-hidden": true });

  /** @param {Line} line */
  const colorOf = (line) => {
    const seat = session.mirror?.room.players.find(({ id }) => id === line.player)?.seat;
    return seat === undefined ? "var(--edge)" : seatColor(seat);
  };
  /** @param {Line} line */
  const row = (line) => {
    const onclick = () => onPerson({ id: line.player, name: line.name });
    const author = h("button", { type: "button", onclick }, h("bdi", {}, line.name));
    const channel = line.channel === "spectators" && h("span", { class: "badge" }, "watching");
    const text = h("bdi");
    const update = () => {
      text.classList.toggle("muted", isMuted(line.player));
      setText(text, isMuted(line.player) ? "(muted)" : line.text);
    };
    return { element: h("p", { "--seat": colorOf(line) }, author, channel, " ", text), update };
  };
  const show = keyedList(log, (/** @type {Line} */ line) => `${line.id} ${line.at}`, row);
  const render = () => {
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const kept = [...lines.values()].filter((line) => !line.reaction).sort((a, b) => a.id - b.id);
    // A muted author keeps one blank line, since a spectator could otherwise never be unmuted.
    const firstOf = new Map(kept.toReversed().map((line) => [line.player, line]));
    show(kept.filter((line) => !isMuted(line.player) || firstOf.get(line.player) === line));
    if (atEnd) log.scrollTop = log.scrollHeight;
  };
  addEventListener("mutechange", render);

  /** @param {Line} line */
  const bubble = (line) => {
    if (line.reaction) announce(`${isolate(line.name)}: ${line.text}`);
    else if (line.player !== currentGuest()?.id && !session.mirror?.crowded) play("notice");
    const box = log.getBoundingClientRect();
    if (!line.reaction && box.height > 0 && box.bottom < innerHeight) return;
    const props = { "--seat": colorOf(line), class: line.reaction && "reaction" };
    const element = h("p", props, h("b", {}, h("bdi", {}, line.name)), h("bdi", {}, line.text));
    bubbles.append(element);
    if (bubbles.children.length > MAX_BUBBLES) bubbles.firstChild?.remove();
    setTimeout(() => element.remove(), BUBBLE_MS);
  };

  session.on("message", (message) => {
    if (message.t !== "chat") return;
    const delay = session.role === "spectator" ? (session.mirror?.room.spectator_delay_ms ?? 0) : 0;
    for (const line of message.lines.filter(({ id, at }) => lines.get(id)?.at !== at)) {
      lines.set(line.id, line);
      if (!isMuted(line.player) && session.now() - line.at < FRESH_MS + delay) bubble(line);
    }
    for (const id of [...lines.keys()].slice(0, -MAX_LINES)) lines.delete(id);
    render();
  });

  const element = h(
    "section",
    { class: "card chat", "aria-label": "Chat" },
    h("h2", {}, "Chat"),
    log,
    composer(session),
  );
  return { element, bubbles };
}

/**
 * The reactions and the message field. A line that is refused comes back into the field.
 * @param {Session} session
 */
function composer(session) {
  const watching = session.role === "spectator";
  const label = watching ? "Message the spectators" : "Message the room";
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: MAX_LENGTH,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  /**
   * @param {string} text
   * @param {unknown} error
   */
  const giveBack = (text, error) => {
    if (!REACTIONS.includes(text)) input.value ||= text;
    toast(messageOf(error), "error");
  };

  /** A spectator's last line. The server does not acknowledge it, so the next error is taken as its refusal. */
  let said = "";
  let sayOnWelcome = false;
  session.on("message", (message) => {
    if (message.t === "welcome" && sayOnWelcome) sayOnWelcome = !session.signal({ t: "say", text: said });
    if (message.t === "chat" && message.lines.some(({ player }) => player === currentGuest()?.id)) said = "";
    if (message.t === "error" && said) {
      giveBack(said, message.message);
      said = "";
    }
  });

  /** @param {string} text */
  const deliver = async (text) => {
    if (!watching) return session.request({ t: "chat", text });
    said = text;
    if (currentGuest()) {
      if (!session.signal({ t: "say", text })) throw new Error("not sent, since the connection is down");
      return;
    }
    // A spectator needs no identity until they speak.
    await ensureGuest();
    sayOnWelcome = true;
    session.rejoin();
  };
  /** @param {string} text */
  const send = (text) => deliver(text).catch((error) => giveBack(text, error));

  const form = h("form", {}, input, h("button", { class: "button square", "aria-label": "Send" }, icon("send")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) send(text);
  });
  const reactions = REACTIONS.map((emoji) => button(emoji, () => send(emoji), { class: "quiet small" }));
  return [h("div", { class: "reactions", role: "group", "aria-label": "Reactions" }, reactions), form];
}

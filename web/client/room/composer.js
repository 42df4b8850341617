/** @import { Session } from "../game/session.js" */

import { ApiError, messageOf, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { currentGuest, ensureGuest } from "../lib/identity.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";

const REACTIONS = ["👍", "🎉", "😮", "😅", "🤔", "❤️"];
const MAX_LENGTH = 280;

/**
 * The reactions and the message field. A line that is refused comes back into the field.
 * @param {Session} session
 */
export function composer(session) {
  const watching = session.role === "spectator";
  const label = watching ? phrase("chat.toSpectators") : phrase("chat.toRoom");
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
      giveBack(said, new ApiError(message));
      said = "";
    }
  });

  /** @param {string} text */
  const deliver = async (text) => {
    if (!watching) return session.request({ t: "chat", text });
    said = text;
    if (currentGuest()) {
      if (!session.signal({ t: "say", text })) throw new Problem(phrase("chat.offline"));
      return;
    }
    // A spectator needs no identity until they speak.
    await ensureGuest();
    sayOnWelcome = true;
    session.rejoin();
  };
  /** @param {string} text */
  const send = (text) => deliver(text).catch((error) => giveBack(text, error));

  const form = h(
    "form",
    {},
    input,
    h("button", { class: "button square", "aria-label": phrase("chat.send") }, icon("send")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) send(text);
  });
  const reactions = REACTIONS.map((emoji) => button(emoji, () => send(emoji), { class: "quiet small" }));
  const quick = h("div", { class: "reactions", role: "group", "aria-label": phrase("chat.reactions") }, reactions);
  const off = h("p", { class: "muted fine", hidden: true }, phrase("settings.chat_off.on"));
  session.on("change", () => {
    quick.hidden = Boolean(session.mirror?.room.chat_off) && !session.mirror?.moderates;
    form.hidden = quick.hidden;
    off.hidden = !form.hidden;
  });
  return [quick, form, off];
}

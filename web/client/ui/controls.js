/** @import { Child, Props } from "../lib/dom.js" */
/** @import { BotLevel } from "../protocol/types.js" */
/** @import { IconName } from "./icons.js" */

import { splitTag } from "../game/namesakes.js";
import { messageOf, Problem } from "../lib/api.js";
import { whileBusy } from "../lib/busy.js";
import { h } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { localName } from "../lib/names.js";
import { url } from "../lib/paths.js";
import { isMember } from "../lib/site.js";
import { phrase } from "../lib/words.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";

/**
 * A button. While an async action runs the button is busy, and a failure is shown as a toast.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Props & { icon?: IconName }} [props] `class` may be primary, danger, quiet, small or large
 */
export function button(label, action, { icon: name, class: classes = "", ...props } = {}) {
  const element = h("button", { type: "button", class: `button ${classes}`, ...props }, name && icon(name), label);
  element.addEventListener("click", onClick(action));
  return element;
}

/**
 * A listener for a button. It ignores clicks until the action is over, and shows its failure.
 * @param {() => unknown} action
 */
export const onClick =
  (action) =>
  async (/** @type {Event} */ { currentTarget: element }) => {
    if (element instanceof Element) await whileBusy(element, action).catch((error) => toast(messageOf(error), "error"));
  };

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props = {}) {
  return button(icon(name), action, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/**
 * A link that looks like a button.
 * @param {Child} label
 * @param {string} path within the game, or a fragment
 * @param {Props & { icon?: IconName }} [props]
 */
export function linkButton(label, path, { icon: name, class: classes = "", ...props } = {}) {
  return h(
    "a",
    { href: path.startsWith("#") ? path : url(path), class: `button ${classes}`, ...props },
    name && icon(name),
    label,
  );
}

/**
 * What is wanted less often, one tap away.
 * @param {string} label
 * @param {...(Child | Child[])} content
 */
export const disclosure = (label, ...content) => h("details", { class: "more" }, h("summary", {}, label), ...content);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * A player's name, harmless whatever it holds. A bot is always labelled, and a member of the site marked.
 * @param {{ id?: string, name: string, bot?: BotLevel }} player
 */
export function playerName({ id, name, bot }) {
  const label = bot && h("span", { class: "badge" }, bot === "ghost" ? phrase("roster.ghost") : phrase("roster.bot"));
  // A namesake's tag stays whole where the name is cut short.
  const { text, tag } = splitTag(localName(name));
  const mark = isMember(id) && h("span", { role: "img", "aria-label": phrase("site.member") }, icon("check"));
  const props = { class: mark ? "name member" : "name", title: mark && phrase("site.member") };
  return h("span", props, h("bdi", {}, text), tag && h("small", {}, tag), mark, label);
}

// None is near the lights' amber, and neighbours differ in lightness too.
const SEAT_COLORS = ["#4cc9ff", "#ff6b9d", "#5fe3a1", "#b18cff", "#ff7a59", "#d6f6ff", "#6b8cff", "#f08cff"];

/** @param {number} seat */
export const seatColor = (seat) => SEAT_COLORS[seat] ?? `hsl(${Math.round(90 + ((seat * 167.3) % 280))} 85% 70%)`;

/** @param {string} name */
const initialOf = (name) => /[\p{L}\p{N}]/u.exec(localName(name))?.[0].toUpperCase() ?? "•";

/**
 * Gives each an initial that no other has: A, A2, B.
 * @param {{ seat: number, name: string }[]} people
 */
export function withInitials(people) {
  const letters = people.map(({ name }) => initialOf(name));
  return people.map(({ seat, name }, i) => {
    const earlier = letters.slice(0, i).filter((letter) => letter === letters[i]).length;
    return { seat, name, initial: earlier === 0 ? letters[i] : letters[i] + (earlier + 1) };
  });
}

/**
 * A player's initial on their colour.
 * @param {{ seat: number, name: string, initial?: string }} player
 */
export function avatar({ seat, name, initial = initialOf(name) }) {
  return h("span", { class: "avatar", "--seat": seatColor(seat), "data-initial": initial, "aria-hidden": true });
}

/** @param {string} path within the game */
export const copyLink = (path) => copy(linkTo(path));

/**
 * Copies text, and says so. Safari allows it only if nothing was awaited since the tap.
 * @param {string} text
 */
export async function copy(text, confirmation = phrase("copy.done")) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API. An open dialog makes all else inert, so the field goes inside it.
    const focused = document.activeElement;
    const scratch = h("textarea", { class: "visually-hidden", readonly: true }, text);
    (focused?.closest("dialog") ?? document.querySelector("dialog[open]") ?? document.body).append(scratch);
    scratch.select();
    const copied = document.execCommand("copy");
    scratch.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) throw new Problem(phrase("copy.denied"));
  }
  toast(confirmation);
}

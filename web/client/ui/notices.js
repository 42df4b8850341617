import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";

const TOAST_MS = 4500;
const MAX_TOASTS = 2;
const MAX_ANNOUNCEMENTS = 5;

const toasts = h("div", { class: "toasts" });
const announcements = h("div", { class: "visually-hidden", "data-announcer": true });
const log = h("div", { role: "log" }, toasts, announcements);
const notices = h("div", { class: "notices" }, log);

/** @param {...HTMLElement} elements join the notices at the top of the window, where none covers another or the clock */
export function pinNotices(...elements) {
  notices.prepend(...elements);
}

/**
 * Puts the live region into a parent. It moves into an open dialog, since everything outside a dialog is inert.
 * @param {Element} parent
 */
export function mountNotices(parent) {
  if (notices.parentNode === parent) return;
  log.ariaLabel = phrase("app.notices");
  announcements.replaceChildren();
  if (parent instanceof HTMLDialogElement) toasts.replaceChildren();
  parent.append(notices);
}

/**
 * Shows a short message, which a screen reader also speaks.
 * @param {string} text
 * @param {"info" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  const element = h("p", { class: `toast ${kind}` }, text);
  toasts.append(element);
  if (toasts.children.length > MAX_TOASTS) toasts.firstChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {string} text for a screen reader alone */
export function announce(text) {
  announcements.append(h("p", {}, text));
  if (announcements.children.length > MAX_ANNOUNCEMENTS) announcements.firstChild?.remove();
}

/** @param {(text: string) => boolean} goes picks the notices to take back */
export function withdrawNotices(goes) {
  for (const notice of [...toasts.children, ...announcements.children]) if (goes(notice.textContent)) notice.remove();
}

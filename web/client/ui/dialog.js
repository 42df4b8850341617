/** @import { Child } from "../lib/dom.js" */
import { messageOf } from "../lib/api.js";
import { whileBusy } from "../lib/busy.js";
import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { button, iconButton } from "./controls.js";
import { mountNotices } from "./notices.js";
import { isShielded, shield } from "./shield.js";

/**
 * Shows a modal dialog, which removes itself when it is closed.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", phrase("dialog.close"), () => dialog.close());
  const heading = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, h("div", { class: "stack" }, heading, ...content));
  dialog.addEventListener("mousedown", ({ target, clientX, clientY }) => {
    // The dialog is the target on its scrollbar as well as on its backdrop.
    const { left, top, right, bottom } = dialog.getBoundingClientRect();
    const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === dialog && outside && !isShielded()) dialog.close();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    shield();
    mountNotices([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body);
  });
  document.body.append(dialog);
  mountNotices(dialog);
  dialog.showModal();
  shield();
  return dialog;
}

/** The return value of a dialog that the game has closed. */
export const INTERRUPTED = "interrupted";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(INTERRUPTED);
}

/**
 * Asks before something that cannot be undone. The focus starts on Cancel.
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirm(title, consequence, verb) {
  const cancel = button(phrase("dialog.cancel"), () => dialog.close(), { autofocus: true });
  const agree = button(verb, () => dialog.close("yes"), { class: "danger" });
  const dialog = openDialog(title, h("p", {}, consequence), h("div", { class: "row end" }, cancel, agree));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * A form that shows why `submit` has failed, and keeps the input.
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function submittingForm(fields, verb, submit) {
  const problem = h("p", { class: "error", role: "alert" });
  const send = h("button", { class: "button primary" }, verb);
  const form = h("form", { class: "stack" }, fields, h("div", { class: "dialog-foot" }, problem, send));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await whileBusy(send, submit);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  });
  return form;
}

/**
 * A dialog with such a form, which closes when `submit` succeeds.
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function formDialog(title, fields, verb, submit) {
  const form = submittingForm(fields, verb, async () => {
    await submit();
    dialog.close();
  });
  const dialog = openDialog(title, form);
  return dialog;
}

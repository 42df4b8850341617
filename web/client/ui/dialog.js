/** @import { Child } from "../lib/dom.js" */
import { messageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, iconButton } from "./controls.js";
import { mountNotices } from "./notices.js";

/**
 * Shows a modal dialog, which removes itself when it is closed.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const heading = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, h("div", { class: "stack" }, heading, ...content));
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    mountNotices([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body);
  });
  document.body.append(dialog);
  mountNotices(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The focus starts on Cancel.
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirm(title, consequence, verb) {
  const cancel = button("Cancel", () => dialog.close(), { autofocus: true });
  const agree = button(verb, () => dialog.close("yes"), { class: "danger" });
  const dialog = openDialog(title, h("p", {}, consequence), h("div", { class: "row end" }, cancel, agree));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * A dialog with a form. It closes when `submit` succeeds, and otherwise shows why and keeps the input.
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function formDialog(title, fields, verb, submit) {
  const problem = h("p", { class: "error", role: "alert" });
  const send = h("button", { class: "button primary" }, verb);
  const form = h("form", { class: "stack" }, fields, h("div", { class: "dialog-foot" }, problem, send));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (send.ariaBusy === "true") return;
    send.ariaBusy = "true";
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    send.ariaBusy = null;
  });
  const dialog = openDialog(title, form);
  return dialog;
}

/** @import { IconName } from "../ui/icons.js" */
import { h } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { onClick } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/**
 * One way to play, with a line about it.
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {string | (() => unknown)} target a path, or what to do
 */
export function tile(name, title, text, target) {
  const content = [icon(name), h("strong", {}, title), h("span", { class: "muted" }, text)];
  if (typeof target === "string") return h("a", { class: "tile", href: url(target) }, content);
  return h("button", { type: "button", class: "tile", onclick: onClick(target) }, content);
}

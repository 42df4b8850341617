import { h } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { button, copy } from "../ui/controls.js";

/**
 * A daily result as it will be pasted, and the button that copies it.
 * @param {string} text
 */
export function shareCard(text) {
  const copyIt = async () => copy(`${text}\n${await linkTo("/daily")}`, "Result copied");
  return h("div", { class: "share-card" }, h("p", {}, text), button("Copy result", copyIt, { icon: "copy" }));
}

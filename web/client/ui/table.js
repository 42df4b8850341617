import { h } from "../lib/dom.js";

/**
 * A table of people in a card, which scrolls sideways where it must.
 * @param {string} label
 * @param {(string | false)[]} titles of the columns
 * @param {HTMLElement} body
 */
export function tableCard(label, titles, body) {
  const headings = titles.map((title) => title && h("th", { scope: "col" }, title));
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), body);
  return h("section", { class: "card standings", tabindex: 0, "aria-label": label }, table);
}

import { h } from "../lib/dom.js";

/**
 * One choice among a few, as radio buttons that look like tabs.
 * @param {string} label
 * @param {[value: string, title: string, note?: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function tabs(label, options, chosen, choose) {
  const choices = options.map(([value, title, note]) => {
    const input = h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => choose(value) });
    return h("label", {}, input, h("b", {}, title), note && h("small", {}, note));
  });
  return h("div", { class: "choice-tabs", role: "radiogroup", "aria-label": label }, choices);
}

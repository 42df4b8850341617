/** @import { Child, Props } from "../lib/dom.js" */
import { h } from "../lib/dom.js";

/**
 * @param {string} legend
 * @param {string} name
 * @param {string} chosen
 * @param {[value: string, ...label: Child[]][]} options
 */
export function choices(legend, name, chosen, options) {
  const tiles = options.map(([value, ...label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", { class: `choices ${name}-choices` }, h("legend", {}, legend), h("div", {}, tiles));
}

/**
 * @param {number | undefined} value
 * @param {Props} props
 */
export const numberInput = (value, props) =>
  h("input", { type: "number", inputmode: "numeric", value, required: true, ...props });

/**
 * @param {string | number} chosen
 * @param {Record<string | number, string>} options
 */
export function select(chosen, options) {
  const all = Object.entries(options);
  const choice = String(chosen);
  return h("select", {}, ...all.map(([value, text]) => h("option", { value, selected: value === choice }, text)));
}

const MAX_TITLE = 60;

/** @param {Props} [props] */
export const titleInput = (props) => h("input", { maxlength: MAX_TITLE, dir: "auto", autocomplete: "off", ...props });

/** @param {boolean | undefined} checked */
export const checkbox = (checked) => h("input", { type: "checkbox", checked });

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 */
export const checkField = (label, input) => h("label", { class: "check" }, input, label);

// A form's fields follow from the table of settings. A field's label is the phrase `settings.NAME`. An option is
// `settings.NAME.VALUE`, or else `settings.NAME.n` with its number.
/** @import { FieldName } from "../protocol/tables.js" */
/** @import { ModeName, Settings } from "../protocol/types.js" */

import { h } from "../lib/dom.js";
import { amount, findPhrase, phrase } from "../lib/words.js";
import { DEFAULTS, FIELDS, RANGES } from "../protocol/tables.js";
import { field } from "../ui/controls.js";
import { checkbox, checkField, numberInput, select } from "../ui/inputs.js";

/** @typedef {string | number | boolean} Value */
/** @typedef {{ name: FieldName, element: HTMLElement, control: HTMLInputElement | HTMLSelectElement, read: () => Value }} Field */

/** @param {string} name of a setting. Forms show a time in seconds. */
export const unitOf = (name) => (name.endsWith("_ms") ? 1000 : 1);

/**
 * @param {FieldName} name
 * @param {Pick<Settings, FieldName>} from the values at first
 * @param {ModeName} mode whose range a number keeps to
 * @returns {Field}
 */
export function settingField(name, from, mode) {
  const value = from[name] ?? DEFAULTS[name];
  const label = phrase(`settings.${name}`);
  if (typeof value === "boolean") {
    const control = checkbox(value);
    return { name, control, element: checkField(label, control), read: () => control.checked };
  }
  const { options } = FIELDS[name];
  if (options || typeof value === "string") {
    // A program may have set a number that the list lacks.
    const all = [...(options ?? []), value];
    const control = select(value, Object.fromEntries(all.map((option) => [option, optionLabel(name, option)])));
    const read = () => (typeof value === "number" ? Number(control.value) : control.value);
    return { name, control, element: field(label, control), read };
  }
  /** @type {Record<string, { min: number, max: number }>} */
  const ranges = RANGES[mode];
  const unit = unitOf(name);
  const control = numberInput(Math.ceil(value / unit), { min: ranges[name].min / unit, max: ranges[name].max / unit });
  return { name, control, element: field(label, control), read: () => control.valueAsNumber * unit };
}

/**
 * @param {FieldName} name
 * @param {string | number} option
 */
function optionLabel(name, option) {
  const n = Number(option) / unitOf(name);
  return findPhrase(`settings.${name}.${option}`) ?? findPhrase(`settings.${name}.n`, { n }) ?? amount(n);
}

/**
 * The fields of a form, by name and in its order.
 * @template {FieldName} Name
 * @param {readonly Name[]} names
 * @param {Pick<Settings, FieldName>} from
 * @param {ModeName} mode
 */
export const settingFields = (names, from, mode) =>
  /** @type {Record<Name, Field>} */ (Object.fromEntries(names.map((name) => [name, settingField(name, from, mode)])));

/**
 * @param {Field[]} fields
 * @returns {Settings}
 */
export const readFields = (fields) => Object.fromEntries(fields.map(({ name, read }) => [name, read()]));

/**
 * Sets numbers and lists two to a row, and the checkboxes below them.
 * @param {Field[]} fields
 */
export function layOut(fields) {
  const checks = fields.filter(({ control }) => control.type === "checkbox").map(({ element }) => element);
  const others = fields.map(({ element }) => element).filter((element) => !checks.includes(element));
  const rows = [];
  while (others.length > 0) rows.push(h("div", { class: "pair" }, others.splice(0, 2)));
  return checks.length > 0 ? [...rows, h("div", {}, checks)] : rows;
}

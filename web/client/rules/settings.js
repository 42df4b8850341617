/** @import { Way } from "../modes/modes.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Rule, Settings } from "../protocol/types.js" */

import { parFor } from "../game/difficulty.js";
import { h } from "../lib/dom.js";
import { ruleName, ruleSummary } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { DEFAULTS, FIELDS, FORMS, RANGES, RULES, SHAPES } from "../protocol/tables.js";
import { field } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { choices, numberInput } from "../ui/inputs.js";
import { districtField } from "./district-field.js";
import { rulePicture } from "./rule-picture.js";
import { layOut, readFields, settingFields } from "./setting-fields.js";

/** The ways to play, and the seats that each has unless another number is chosen. */
export const WAYS = /** @type {const} */ ({
  alone: { mode: "coop", icon: "person", seats: 1 },
  together: { mode: "coop", icon: "people", seats: 16 },
  race: { mode: "race", icon: "flag", seats: 8 },
  editor: { mode: "coop", icon: "pencil", seats: 16 },
});

/**
 * The fields that describe a game, for a new room and for a host's changes.
 * @param {Way} way
 * @param {Omit<Settings, "board">} from
 * @returns {{ element: HTMLElement, read: () => Settings }}
 */
export function settingsFields(way, from) {
  const width = numberInput(from.width ?? DEFAULTS.width, {});
  const height = numberInput(from.height ?? DEFAULTS.height, {});
  const par = numberInput(from.par || undefined, { min: 1, required: false, placeholder: phrase("settings.auto") });
  const seats = numberInput(from.seats ?? WAYS[way].seats, {});
  // The box is ticked beforehand for whoever turns a single round into a series.
  const fields = settingFields(FORMS.game, { ...from, tie_break: from.tie_break ?? (from.best_of ?? 1) === 1 }, "race");
  const { goal, best_of: bestOf, ...more } = fields;

  const ways = /** @type {Way[]} */ (Object.keys(WAYS)).map(
    (each) => /** @type {[string, ...Child[]]} */ ([each, icon(WAYS[each].icon), phrase(`way.${each}`)]),
  );
  const aboutRule = h("p", { class: "muted summary" });
  const parField = field(phrase("status.par"), par);
  const districts = districtField(from);
  const levels = choices(phrase("settings.difficulty"), "level", from.par ? "" : "normal", [
    ["easy", phrase("settings.easy")],
    ["normal", phrase("settings.normal")],
    ["hard", phrase("settings.hard")],
  ]);
  const seatsField = field(phrase("settings.seats"), seats);
  const element = h(
    "div",
    { class: "stack settings" },
    choices(phrase("help.title"), "way", way, ways),
    h(
      "div",
      {},
      choices(
        phrase("settings.rule"),
        "rule",
        RULES.find((rule) => rule === from.rule) ?? DEFAULTS.rule,
        RULES.map((rule) => [rule, rulePicture(rule), ruleName(rule)]),
      ),
      aboutRule,
    ),
    h(
      "div",
      { class: "pair" },
      field(phrase("settings.width"), width),
      field(phrase("settings.height"), height),
      parField,
    ),
    districts.element,
    levels,
    layOut([goal, bestOf]),
    h(
      "details",
      {},
      h("summary", {}, phrase("settings.more")),
      h("div", { class: "stack" }, seatsField, layOut(Object.values(more))),
    ),
  );

  /** @param {string} name */
  const radio = (name) => [...element.querySelectorAll("input")].find((input) => input.name === name && input.checked);
  const chosenWay = () => /** @type {Way} */ (radio("way")?.value);
  const chosenRule = () => /** @type {Rule} */ (radio("rule")?.value);
  const chosenMode = () => WAYS[chosenWay()].mode;
  const taken = () => Object.values(fields).filter(({ name }) => FIELDS[name].modes.includes(chosenMode()));

  /** @param {EventTarget | null} changed */
  const refresh = (changed) => {
    const level = radio("level");
    if (changed === radio("way")) seats.valueAsNumber = WAYS[chosenWay()].seats;
    const parOf = (/** @type {string} */ name) => parFor(name, chosenRule(), width.valueAsNumber, height.valueAsNumber);
    // A tiny board may have no par on one side of the usual one.
    for (const input of levels.querySelectorAll("input")) {
      input.disabled = input.value !== "normal" && !parOf(input.value);
      if (level?.disabled && input.value === "normal") input.checked = true;
    }
    if (level && changed === par) level.checked = false;
    else if (level) par.value = String(parOf(level.value) ?? "");
    const [shape, ranges] = [SHAPES[chosenRule()], RANGES[chosenMode()]];
    for (const side of [width, height]) {
      Object.assign(side, { min: shape.minSide, max: Math.min(shape.maxSide, ranges.width.max) });
    }
    Object.assign(seats, ranges.seats);
    aboutRule.textContent = ruleSummary(chosenRule());
    for (const each of Object.values(fields)) {
      each.element.hidden = !taken().includes(each);
      // A disabled field is not validated.
      each.control.disabled = each.element.hidden;
    }
    const divisible = MODES[chosenMode()].round.sharedBoard && chosenRule() !== "wired";
    districts.offer(
      divisible ? { width: width.valueAsNumber, height: height.valueAsNumber } : undefined,
      chosenWay() !== "editor",
    );
    // A city sets its own par, district by district.
    levels.hidden = parField.hidden = par.disabled = chosenWay() === "editor" || districts.read() > 0;
    seatsField.hidden = chosenWay() === "alone";
  };
  element.addEventListener("input", ({ target }) => refresh(target));
  // The browser cannot show its message on an invalid field inside a closed <details>, so that is opened.
  element.addEventListener(
    "invalid",
    ({ target }) => target instanceof Element && target.closest("details")?.toggleAttribute("open", true),
    true,
  );
  refresh(null);

  /** @returns {Settings} */
  const read = () => ({
    mode: chosenMode(),
    rule: chosenRule(),
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    par: (!par.disabled && par.valueAsNumber) || undefined,
    district: districts.read(),
    seats: seats.valueAsNumber,
    edit: chosenWay() === "editor",
    ...readFields(taken()),
    ...(bestOf.read() === 1 && { tie_break: false }),
  });
  return { element, read };
}

/** @import { ModeSetting, Way } from "../modes/modes.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Rule, Settings } from "../protocol/types.js" */

import { MAX_WIRED_SIDE } from "../game/circuit.js";
import { parFor } from "../game/difficulty.js";
import { h } from "../lib/dom.js";
import { RULES, ruleName, ruleSummary } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { field } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { checkbox, checkField, choices, numberInput, select } from "../ui/inputs.js";
import { districtField } from "./district-field.js";
import { rulePicture } from "./rule-picture.js";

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
  const width = numberInput(from.width ?? 5, {});
  const height = numberInput(from.height ?? 5, {});
  const par = numberInput(from.par || undefined, { min: 1, required: false, placeholder: phrase("settings.auto") });
  const seats = numberInput(from.seats ?? WAYS[way].seats, {});
  const goal = select(from.goal ?? "first", { first: phrase("settings.first"), fewest: phrase("settings.fewest") });
  const bestOf = select(
    from.best_of ?? 1,
    Object.fromEntries([1, 3, 5, 7].map((n) => [n, phrase("status.bestOf", { n })])),
  );
  const limit = numberInput(Math.ceil((from.time_limit_ms ?? 300_000) / 1000), { min: 1, max: 3600 });
  const delay = numberInput(Math.ceil((from.spectator_delay_ms ?? 0) / 1000), { min: 0, max: 120 });
  const [listed, hidden, hints, tieBreak, hostStarts] = [
    from.public,
    from.hide_boards,
    from.hints,
    from.tie_break ?? (from.best_of ?? 1) === 1,
    from.host_starts,
  ].map(checkbox);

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
  /** @type {Record<ModeSetting, { element: HTMLElement, read: () => Settings[ModeSetting] }>} */
  const modeSettings = {
    goal: { element: field(phrase("settings.goal"), goal), read: () => (goal.value === "fewest" ? "fewest" : "first") },
    best_of: { element: field(phrase("settings.series"), bestOf), read: () => Number(bestOf.value) },
    time_limit_ms: { element: field(phrase("settings.limit"), limit), read: () => limit.valueAsNumber * 1000 },
    spectator_delay_ms: { element: field(phrase("settings.delay"), delay), read: () => delay.valueAsNumber * 1000 },
    hide_boards: { element: checkField(phrase("settings.hide"), hidden), read: () => hidden.checked },
    hints: { element: checkField(phrase("settings.hints"), hints), read: () => hints.checked },
    tie_break: {
      element: checkField(phrase("settings.tieBreak"), tieBreak),
      read: () => tieBreak.checked && bestOf.value !== "1",
    },
    host_starts: { element: checkField(phrase("settings.hostStarts"), hostStarts), read: () => hostStarts.checked },
  };
  /** @param {ModeSetting[]} names */
  const fieldsOf = (...names) => names.map((name) => modeSettings[name].element);
  const terms = h("div", { class: "pair" }, fieldsOf("goal", "best_of"));
  const extras = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, fieldsOf("time_limit_ms", "spectator_delay_ms")),
    h("div", {}, fieldsOf("hide_boards", "hints", "tie_break", "host_starts")),
  );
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
        RULES.find((rule) => rule === from.rule) ?? "cross",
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
    terms,
    h(
      "details",
      {},
      h("summary", {}, phrase("settings.more")),
      h("div", { class: "stack" }, seatsField, extras, checkField(phrase("settings.public"), listed)),
    ),
  );

  /** @param {string} name */
  const radio = (name) => [...element.querySelectorAll("input")].find((input) => input.name === name && input.checked);
  const chosenWay = () => /** @type {Way} */ (radio("way")?.value);
  const chosenRule = () => /** @type {Rule} */ (radio("rule")?.value);
  const setup = () => MODES[WAYS[chosenWay()].mode].setup;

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
    for (const side of [width, height])
      Object.assign(side, {
        min: chosenRule() === "torus" ? 3 : 1,
        max: chosenRule() === "wired" ? MAX_WIRED_SIDE : setup().maxSide,
      });
    Object.assign(seats, { min: setup().minSeats, max: setup().maxSeats });
    aboutRule.textContent = ruleSummary(chosenRule());
    const taken = fieldsOf(...setup().settings);
    for (const { element } of Object.values(modeSettings)) {
      element.hidden = !taken.includes(element);
      // A disabled field is not validated.
      element.querySelector("input")?.toggleAttribute("disabled", element.hidden);
    }
    for (const group of [terms, extras]) group.hidden = !taken.some((each) => group.contains(each));
    const divisible = MODES[WAYS[chosenWay()].mode].round.sharedBoard && chosenRule() !== "wired";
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
    mode: WAYS[chosenWay()].mode,
    rule: chosenRule(),
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    par: (!par.disabled && par.valueAsNumber) || undefined,
    district: districts.read(),
    seats: seats.valueAsNumber,
    public: listed.checked,
    edit: chosenWay() === "editor",
    ...Object.fromEntries(setup().settings.map((name) => [name, modeSettings[name].read()])),
  });
  return { element, read };
}

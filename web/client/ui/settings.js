/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Rule, Settings } from "../game/types.js" */

import { h } from "../lib/dom.js";
import { RULES } from "../lib/format.js";
import { MODES } from "../modes/modes.js";
import { field } from "./controls.js";
import { icon } from "./icons.js";
import { rulePicture } from "./rule-picture.js";

/** @typedef {"alone" | "together" | "race" | "editor"} Way */
/** @typedef {"goal" | "best_of" | "time_limit_ms" | "spectator_delay_ms" | "hide_boards" | "hints"} ModeSetting */

/** The ways to play, and the seats that each has unless another number is chosen. */
export const WAYS = /** @type {const} */ ({
  alone: { mode: "coop", name: "Alone", icon: "person", seats: 1, summary: "Any size, any rule, at your own pace." },
  together: {
    mode: "coop",
    name: "Together",
    icon: "people",
    seats: 16,
    summary: "One board for all. Invite with a link.",
  },
  race: { mode: "race", name: "Race", icon: "flag", seats: 8, summary: "A copy each, against friends or bots." },
  editor: { mode: "coop", name: "Editor", icon: "pencil", seats: 16, summary: "Draw or import a board, then play it." },
});

/**
 * @param {string} legend
 * @param {string} name
 * @param {string} chosen
 * @param {[value: string, ...label: Child[]][]} options
 */
function choices(legend, name, chosen, options) {
  const tiles = options.map(([value, ...label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", { class: `choices ${name}-choices` }, h("legend", {}, legend), h("div", {}, tiles));
}

/**
 * @param {number | undefined} value
 * @param {Props} props
 */
const number = (value, props) => h("input", { type: "number", inputmode: "numeric", value, required: true, ...props });

/**
 * @param {string | number} chosen
 * @param {Record<string | number, string>} options
 */
function select(chosen, options) {
  const all = Object.entries(options);
  const choice = String(chosen);
  return h("select", {}, ...all.map(([value, text]) => h("option", { value, selected: value === choice }, text)));
}

/** @param {boolean | undefined} checked */
const checkbox = (checked) => h("input", { type: "checkbox", checked });

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 */
const check = (label, input) => h("label", { class: "check" }, input, label);

/**
 * A par that makes a board of this size easy or hard. Normal is left to the server.
 * @param {string} level
 * @param {Rule} rule
 * @param {number} width
 * @param {number} height
 */
function parFor(level, rule, width, height) {
  const [span, area] = [width + height, width * height];
  if (level === "easy") return Math.max(1, Math.floor(Math.min(span * 0.4, area / 5)));
  // A small torus has so many solutions that none of its boards needs many presses.
  const most = area * (rule === "torus" ? 0.34 : 0.42);
  return level === "hard" ? Math.max(1, Math.floor(Math.min(span * 1.25, most))) : undefined;
}

/**
 * The fields that describe a game, for a new room and for a host's changes.
 * @param {Way} way
 * @param {Omit<Settings, "board">} from
 * @returns {{ element: HTMLElement, read: () => Settings }}
 */
export function settingsFields(way, from) {
  const width = number(from.width ?? 5, {});
  const height = number(from.height ?? 5, {});
  const par = number(from.par || undefined, { min: 1, required: false, placeholder: "auto" });
  const seats = number(from.seats ?? WAYS[way].seats, {});
  const goal = select(from.goal ?? "first", { first: "First to clear", fewest: "Fewest presses" });
  const bestOf = select(from.best_of ?? 1, { 1: "One round", 3: "Best of 3", 5: "Best of 5", 7: "Best of 7" });
  const limit = number(Math.ceil((from.time_limit_ms ?? 300_000) / 1000), { min: 1, max: 3600 });
  const delay = number(Math.ceil((from.spectator_delay_ms ?? 0) / 1000), { min: 0, max: 120 });
  const [listed, hidden, hints] = [from.public, from.hide_boards, from.hints].map(checkbox);

  const ways = Object.entries(WAYS).map(
    ([value, each]) => /** @type {[string, ...Child[]]} */ ([value, icon(each.icon), each.name]),
  );
  const rules = /** @type {Rule[]} */ (Object.keys(RULES));
  const ruleSummary = h("p", { class: "muted summary" });
  const parField = field("Par", par);
  const levels = choices("Difficulty", "level", from.par ? "" : "normal", [
    ["easy", "Easy"],
    ["normal", "Normal"],
    ["hard", "Hard"],
  ]);
  /** @type {Record<ModeSetting, { element: HTMLElement, read: () => Settings[ModeSetting] }>} */
  const modeSettings = {
    goal: { element: field("Goal", goal), read: () => (goal.value === "fewest" ? "fewest" : "first") },
    best_of: { element: field("Series", bestOf), read: () => Number(bestOf.value) },
    time_limit_ms: { element: field("Time limit (s)", limit), read: () => limit.valueAsNumber * 1000 },
    spectator_delay_ms: { element: field("Spectator delay (s)", delay), read: () => delay.valueAsNumber * 1000 },
    hide_boards: { element: check("Hide rivals' boards", hidden), read: () => hidden.checked },
    hints: { element: check("Allow hints", hints), read: () => hints.checked },
  };
  /** @param {ModeSetting[]} names */
  const fieldsOf = (...names) => names.map((name) => modeSettings[name].element);
  const terms = h("div", { class: "pair" }, fieldsOf("goal", "best_of"));
  const extras = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, fieldsOf("time_limit_ms", "spectator_delay_ms")),
    h("div", {}, fieldsOf("hide_boards", "hints")),
  );
  const seatsField = field("Seats", seats);
  const element = h(
    "div",
    { class: "stack settings" },
    choices("How to play", "way", way, ways),
    h(
      "div",
      {},
      choices(
        "Rule",
        "rule",
        rules.find((rule) => rule === from.rule) ?? "cross",
        rules.map((rule) => [rule, rulePicture(rule), RULES[rule].name]),
      ),
      ruleSummary,
    ),
    h("div", { class: "pair" }, field("Width", width), field("Height", height), parField),
    levels,
    terms,
    h(
      "details",
      {},
      h("summary", {}, "More options"),
      h("div", { class: "stack" }, seatsField, extras, check("List on the front page", listed)),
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
    if (level && changed === par) level.checked = false;
    else if (level)
      par.value = String(parFor(level.value, chosenRule(), width.valueAsNumber, height.valueAsNumber) || "");
    for (const side of [width, height])
      Object.assign(side, { min: chosenRule() === "torus" ? 3 : 1, max: setup().maxSide });
    Object.assign(seats, { min: setup().minSeats, max: setup().maxSeats });
    ruleSummary.textContent = RULES[chosenRule()].summary;
    const taken = fieldsOf(...setup().settings);
    for (const { element } of Object.values(modeSettings)) {
      element.hidden = !taken.includes(element);
      // A disabled field is not validated.
      element.querySelector("input")?.toggleAttribute("disabled", element.hidden);
    }
    for (const group of [terms, extras]) group.hidden = !taken.some((each) => group.contains(each));
    levels.hidden = parField.hidden = par.disabled = chosenWay() === "editor";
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
    seats: seats.valueAsNumber,
    public: listed.checked,
    edit: chosenWay() === "editor",
    ...Object.fromEntries(setup().settings.map((name) => [name, modeSettings[name].read()])),
  });
  return { element, read };
}

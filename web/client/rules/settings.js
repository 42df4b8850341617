/** @import { FieldName } from "../protocol/tables.js" */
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
import { checkbox, checkField, choices, numberInput, select } from "../ui/inputs.js";
import { districtField } from "./district-field.js";
import { partyList } from "./games.js";
import { rulePicture } from "./rule-picture.js";
import { layOut, readFields, settingFields } from "./setting-fields.js";

/** The ways to play, and the seats that each has unless another number is chosen. */
export const WAYS = /** @type {const} */ ({
  alone: { mode: "coop", icon: "person", seats: 1 },
  shares: { mode: "coop", icon: "share", seats: 8 },
  together: { mode: "coop", icon: "people", seats: 16 },
  race: { mode: "race", icon: "flag", seats: 8 },
  party: { mode: "race", icon: "trophy", seats: 16 },
  editor: { mode: "coop", icon: "pencil", seats: 16 },
});

const BY_PLAYLIST = ["goal", "best_of", "time_limit_ms", "tie_break"];
const SHARES = { side: 16, seats: 8 };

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
  const fields = settingFields(
    FORMS.game,
    {
      ...from,
      handicap: from.handicap ?? (way === "party" && !from.playlist),
      tie_break: from.tie_break ?? (from.best_of ?? 1) === 1,
    },
    "race",
  );
  const { goal, best_of: bestOf, ...more } = fields;
  const hidden = checkbox(from.shares === "hidden");
  const hiddenField = checkField(phrase("settings.hiddenShares"), hidden);
  const rounds = select(from.playlist?.length ?? 5, { 3: "3", 5: "5", 7: "7" });
  const roundsField = field(phrase("settings.rounds"), rounds);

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
  const rules = choices(
    phrase("settings.rule"),
    "rule",
    RULES.find((rule) => rule === from.rule) ?? DEFAULTS.rule,
    RULES.map((rule) => [rule, rulePicture(rule), ruleName(rule)]),
  );
  const size = h(
    "div",
    { class: "pair" },
    field(phrase("settings.width"), width),
    field(phrase("settings.height"), height),
  );
  // A party's playlist decides these.
  const boardFields = h(
    "fieldset",
    { class: "stack board-fields" },
    h("div", {}, rules, aboutRule),
    size,
    districts.element,
  );
  const rare = [h("div", { class: "pair" }, seatsField, parField), ...layOut(Object.values(more))];
  const element = h(
    "div",
    { class: "stack settings" },
    choices(phrase("help.title"), "way", way, ways),
    hiddenField,
    roundsField,
    boardFields,
    levels,
    layOut([goal, bestOf]),
    h("details", {}, h("summary", {}, phrase("settings.more")), h("div", { class: "stack" }, rare)),
  );

  /** @param {string} name */
  const radio = (name) => [...element.querySelectorAll("input")].find((input) => input.name === name && input.checked);
  const chosenWay = () => /** @type {Way} */ (radio("way")?.value);
  const chosenRule = () => /** @type {Rule} */ (radio("rule")?.value);
  const chosenMode = () => WAYS[chosenWay()].mode;
  const isTaken = (/** @type {FieldName} */ name) =>
    FIELDS[name].modes.includes(chosenMode()) && !(chosenWay() === "party" && BY_PLAYLIST.includes(name));
  const taken = () => Object.values(fields).filter(({ name }) => isTaken(name));

  /** @param {EventTarget | null} changed */
  const refresh = (changed) => {
    const level = radio("level");
    const [party, shares] = [chosenWay() === "party", chosenWay() === "shares"];
    if (changed === radio("way")) seats.valueAsNumber = WAYS[chosenWay()].seats;
    if (changed === radio("way")) Object.assign(fields.handicap.control, { checked: party });
    Object.assign(boardFields, { hidden: party, disabled: party });
    roundsField.hidden = !party;
    hiddenField.hidden = !shares;
    const parOf = (/** @type {string} */ name) => parFor(name, chosenRule(), width.valueAsNumber, height.valueAsNumber);
    // A tiny board may have no par on one side of the usual one.
    for (const input of levels.querySelectorAll("input")) {
      input.disabled = !party && input.value !== "normal" && !parOf(input.value);
      if (level?.disabled && input.value === "normal") input.checked = true;
    }
    if (level && changed === par) level.checked = false;
    else if (level) par.value = String(parOf(level.value) ?? "");
    const [shape, ranges] = [SHAPES[chosenRule()], RANGES[chosenMode()]];
    for (const side of [width, height]) {
      Object.assign(side, {
        min: shape.minSide,
        max: Math.min(shape.maxSide, shares ? SHARES.side : ranges.width.max),
      });
    }
    Object.assign(seats, ranges.seats, shares && { max: SHARES.seats });
    aboutRule.textContent = ruleSummary(chosenRule());
    for (const each of Object.values(fields)) {
      each.element.hidden = !taken().includes(each);
      // A disabled field is not validated.
      each.control.disabled = each.element.hidden;
    }
    const divisible = MODES[chosenMode()].round.sharedBoard && chosenRule() !== "wired" && !shares;
    districts.offer(
      divisible ? { width: width.valueAsNumber, height: height.valueAsNumber } : undefined,
      chosenWay() !== "editor",
    );
    // A city sets its own par, district by district.
    const parless = chosenWay() === "editor" || districts.read() > 0;
    // Shares grow harder by themselves.
    levels.hidden = parless || shares;
    parField.hidden = parless || party;
    par.disabled = parField.hidden;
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
  const readBoard = () => ({
    rule: chosenRule(),
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    par: (!par.disabled && par.valueAsNumber) || undefined,
    district: districts.read(),
    shares: chosenWay() !== "shares" ? "none" : hidden.checked ? "hidden" : "open",
    edit: chosenWay() === "editor",
  });
  /** @returns {Settings} */
  const read = () => ({
    mode: chosenMode(),
    seats: seats.valueAsNumber,
    ...(chosenWay() === "party"
      ? { playlist: partyList(Number(rounds.value), radio("level")?.value ?? "") }
      : readBoard()),
    ...readFields(taken()),
    ...(bestOf.read() === 1 && { tie_break: false }),
  });
  return { element, read };
}

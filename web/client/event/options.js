/** @import { Settings } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { FORMS, RANGES } from "../protocol/tables.js";
import { layOut, readFields, settingFields } from "../rules/setting-fields.js";

/**
 * The settings that an event's host may change at any time.
 * @param {Omit<Settings, "board">} from
 * @returns {{ element: HTMLElement, read: () => Settings }}
 */
export function eventOptions(from) {
  const byName = settingFields(FORMS.event, { ...from, seats: from.seats ?? RANGES.event.seats.max }, "event");
  // Teams are settled once an event has opened.
  byName.choose_teams.element.hidden = Boolean(from.mode) && !from.teams;
  const fields = Object.values(byName);
  return { element: h("div", { class: "stack" }, layOut(fields)), read: () => readFields(fields) };
}

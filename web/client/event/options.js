/** @import { Settings } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { field } from "../ui/controls.js";
import { checkbox, checkField, numberInput, select } from "../ui/inputs.js";

const PAUSES_S = [10, 20, 30, 60];

/**
 * The settings that an event's host may change at any time.
 * @param {Omit<Settings, "board">} from
 * @returns {{ element: HTMLElement, read: () => Settings }}
 */
export function eventOptions(from) {
  const pauses = [...new Set([0, ...PAUSES_S.map((seconds) => seconds * 1000), from.auto_advance_ms ?? 0])];
  const advance = select(
    from.auto_advance_ms ?? 0,
    Object.fromEntries(pauses.map((ms) => [ms, ms ? phrase("host.after", { n: ms / 1000 }) : phrase("host.byHand")])),
  );
  const seats = numberInput(from.seats ?? MODES.event.setup.maxSeats, { min: 1, max: MODES.event.setup.maxSeats });
  const [madeUp, chatOff, chooseTeams] = [from.made_up_names, from.chat_off, from.choose_teams].map(checkbox);
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, field(phrase("host.advance"), advance), field(phrase("settings.seats"), seats)),
    h(
      "div",
      {},
      checkField(phrase("host.madeUp"), madeUp),
      checkField(phrase("host.chatOff"), chatOff),
      Boolean(from.teams || !from.mode) && checkField(phrase("host.chooseTeams"), chooseTeams),
    ),
  );
  const read = () => ({
    auto_advance_ms: Number(advance.value),
    seats: seats.valueAsNumber,
    made_up_names: madeUp.checked,
    chat_off: chatOff.checked,
    choose_teams: chooseTeams.checked,
  });
  return { element, read };
}

import { api, messageOf, Problem } from "../lib/api.js";
import { assign, h, setText } from "../lib/dom.js";
import { goTo, goToRoom } from "../lib/rooms.js";
import { asDigits } from "../lib/typed.js";
import { phrase } from "../lib/words.js";
import { button, field } from "../ui/controls.js";

/** @param {string} typed */
export function sixDigits(typed) {
  const code = asDigits(typed);
  if (!/^\d{6}$/.test(code)) throw new Problem(phrase("join.six"));
  return code;
}

export const codeInput = (value = "") =>
  h("input", { value, inputmode: "numeric", autocomplete: "off", maxlength: 24, placeholder: "123 456" });

/** @param {string} typed the code of the event or the group to go to */
export async function joinByCode(typed) {
  /** @type {{ room?: string, group?: string }} */
  const { room, group } = await api("GET", `/codes/${sixDigits(typed)}`);
  if (room) goToRoom(room);
  else goTo(`/g/${group}`);
}

/** A field for an event's code, and its button. A brief one has its label inside the field. */
export function codeForm({ value = "", brief = false }) {
  const input = codeInput(value);
  if (brief) assign(input, { "aria-label": phrase("join.code"), placeholder: phrase("join.haveCode") });
  const problem = h("p", { class: "error fine", role: "alert" });
  const join = async () => {
    setText(problem, "");
    await joinByCode(input.value).catch((error) => setText(problem, messageOf(error)));
  };
  const send = button(phrase("home.join"), join, { class: brief ? "" : "primary", type: "submit" });
  const element = h(
    "form",
    { class: "code-form", onsubmit: (event) => event.preventDefault() },
    brief ? input : field(phrase("join.code"), input),
    send,
    problem,
  );
  return { element, input, join };
}

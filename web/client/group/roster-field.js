import { messageOf } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";

/**
 * Takes a list of people as it is typed or pasted, and shows the names that were found in it.
 * @param {string} label
 */
export function rosterField(label) {
  const input = h("textarea", { rows: 4, spellcheck: "false", placeholder: phrase("group.roster.hint") });
  const found = h("p", { class: "muted fine roster-found", role: "status", tabindex: 0 });

  /** @returns {Promise<string[]>} */
  async function read() {
    if (!input.value.trim()) return [];
    /** @type {{ roster: string[] }} */
    const { roster } = await apiAsGuest("POST", "/rosters/parse", new Blob([input.value]));
    return roster;
  }
  /** @param {string[]} names */
  const listed = (names) =>
    input.value.trim() && phrase("group.roster.found", { n: names.length, names: names.map(isolate).join(" · ") });
  async function preview() {
    const typed = input.value;
    const text = await read().then(listed, messageOf);
    if (typed === input.value) setText(found, text);
  }
  input.addEventListener("input", throttle(400, preview));
  return { elements: [field(label, input), found], read };
}

/** @import { Guest } from "../protocol/types.js" */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { chooseGuest, currentGuest } from "../lib/identity.js";
import { phrase } from "../lib/words.js";
import { field } from "./controls.js";
import { formDialog } from "./dialog.js";

/** @param {string} code a transfer code has 12 characters, and a recovery code 32 */
const isLong = (code) => code.replace(/\W/g, "").length > 16;

/**
 * Takes either kind of code, whichever it asks for.
 * @param {string} title
 * @param {() => void} then called once this browser has become the player whose code it was
 */
export function askCode(title, then) {
  const input = h("input", {
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const warning = currentGuest() && h("p", { class: "muted" }, phrase("me.switch.cost"));
  formDialog(title, [field(phrase("me.code"), input), warning], phrase("me.switch"), async () => {
    /** @type {Guest} */
    const guest = await api("POST", isLong(input.value) ? "/players/recovery" : "/players/transfer", {
      body: { code: input.value },
    });
    chooseGuest(guest);
    then();
  });
}

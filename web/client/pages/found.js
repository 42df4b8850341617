import { rosterField } from "../group/roster-field.js";
import { carry } from "../lib/carry.js";
import { fill, h } from "../lib/dom.js";
import { apiAsGuest, currentGuest, rename } from "../lib/identity.js";
import { goTo } from "../lib/rooms.js";
import { load, save } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";
import { submittingForm } from "../ui/dialog.js";
import { MAX_NAME_LENGTH } from "../ui/header.js";
import { titleInput } from "../ui/inputs.js";

/**
 * Starts a group.
 * @param {HTMLElement} main
 */
export default function found(main) {
  const title = phrase("group.new");
  const name = titleInput({ required: true });
  const known = load().named && currentGuest()?.name;
  const leader = titleInput({ required: true, maxlength: MAX_NAME_LENGTH, value: known || "" });
  const roster = rosterField(phrase("group.roster.optional"));
  const fields = [field(phrase("group.name"), name), field(phrase("header.yourName"), leader), ...roster.elements];
  const form = submittingForm(fields, phrase("group.create"), async () => {
    if (leader.value !== known) await rename(leader.value);
    save({ named: true });
    /** @type {{ id: string }} */
    const { id } = await apiAsGuest("POST", "/groups", { name: name.value, roster: await roster.read() });
    carry("invite", id, true);
    goTo(`/g/${id}`);
  });
  setTitle(title);
  main.className = "stack narrow-page";
  fill(main, h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, phrase("group.about"))), form);
}

/** @import { Mirror } from "../game/mirror.js" */
import { messageOf } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { currentGuest, rename } from "../lib/identity.js";
import { isMadeUp, localName } from "../lib/names.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { MAX_NAME_LENGTH, mayRename } from "../ui/header.js";

const isNameless = () => mayRename() && !load().named && isMadeUp(currentGuest()?.name ?? "");

/** Asks an invited newcomer for their name. It is no dialog, so the game goes on behind it and takes nothing from it. */
export function nameCard() {
  const label = phrase("name.ask");
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: MAX_NAME_LENGTH,
    required: true,
    dir: "auto",
    enterkeyhint: "done",
  });
  const problem = h("p", { class: "error fine", role: "alert" });
  const done = () => {
    save({ named: true });
    element.hidden = true;
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    rename(input.value).then(done, (error) => setText(problem, messageOf(error)));
  };
  const keepLabel = h("span");
  const keep = button(keepLabel, done, { class: "small quiet" });
  const send = h("button", { class: "button primary" }, phrase("header.save"));
  const element = h(
    "form",
    { class: "card name-card", "aria-label": phrase("header.yourName"), hidden: !isNameless(), onsubmit: submit },
    input,
    send,
    problem,
    keep,
  );

  /** @param {Mirror} mirror */
  function render({ room, me, isHost }) {
    setText(keepLabel, phrase("name.keep", { name: localName(currentGuest()?.name ?? "") }));
    // An event asks by itself.
    const wanted = me && !isHost && !room.kind && !room.rounds && !room.made_up_names && !room.group;
    if (!element.hidden) element.hidden = !wanted || !isNameless();
  }
  return { element, render };
}

import { fill, h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, field } from "../ui/controls.js";
import { submittingForm } from "../ui/dialog.js";
import { notYou } from "../ui/header.js";
import { titleInput } from "../ui/inputs.js";
import { askCode } from "../ui/transfer.js";

export const MAX_FULL_NAME = 40;

/**
 * What someone sees who is no member: a field for their name, and then that they wait. It shows nothing of the group.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {{ waits: boolean, turnedAway: boolean }} state
 * @param {() => Promise<void>} refresh
 */
export function showDoor(main, id, { waits, turnedAway }, refresh) {
  const title = phrase(waits ? "group.waiting" : "group.join");
  const name = titleInput({ required: true, maxlength: MAX_FULL_NAME });
  const ask = () => apiAsGuest("POST", `/groups/${id}/members`, { name: name.value }).then(refresh);
  const form = submittingForm([field(phrase("group.yourName"), name)], phrase("group.ask"), ask);
  const retype = button(phrase("group.retype"), () => {
    retype.replaceWith(form);
    name.focus();
  });
  const recover = () => askCode(phrase("recovery.enter"), () => location.reload());
  const about = phrase(waits ? "group.waiting.about" : turnedAway ? "group.turnedAway" : "group.join.about");
  const heading = h("h1", { tabindex: -1 }, title);
  setTitle(title);
  main.className = "stack narrow-page in-group";
  fill(
    main,
    heading,
    h("p", { class: "muted" }, about),
    waits ? retype : form,
    h("p", { class: "muted fine" }, phrase("group.lost")),
    h(
      "div",
      { class: "row spread" },
      button(phrase("recovery.enter"), recover, { class: "small", icon: "lock" }),
      waits && notYou(id),
    ),
  );
  heading.focus();
}

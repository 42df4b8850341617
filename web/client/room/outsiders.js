/** @import { Session } from "../game/session.js" */
import { fill, h } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { phrase } from "../lib/words.js";
import { button, playerName } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { shield } from "../ui/shield.js";

/** @typedef {{ id: string, name: string }} Person */
/** @typedef {{ waiting: Person[], barred: Person[], departed: Person[], muted: string[] }} Outsiders */

/**
 * Those without a seat whom the host and the moderators can act on.
 * @param {Session} session
 * @returns {Promise<Outsiders>}
 */
export const readOutsiders = (session) => apiAsGuest("GET", `/rooms/${session.id}/waiting`);

/**
 * A person in a list, with what can be done about them.
 * @param {Person} person
 * @param {[label: string, action: () => unknown][]} choices
 */
export function personRow({ id, name }, choices) {
  const buttons = choices.map(([label, action]) =>
    button(label, action, { class: "small", "aria-label": `${label}: ${isolate(name)}` }),
  );
  return h("li", {}, playerName({ id, name }), h("div", { class: "row" }, buttons));
}

/**
 * Lets someone back in who was removed, and takes back the presses of someone who has left.
 * @param {Session} session
 */
export async function openGone(session) {
  const element = h("div", { class: "stack", tabindex: -1 });
  async function refresh() {
    const { barred, departed } = await readOutsiders(session);
    /** @param {Person} person */
    const letBackIn =
      ({ id, name }) =>
      async () => {
        await session.request({ t: "admit", player: id, on: true });
        toast(phrase("gone.mayReturn", { name: isolate(name) }));
        await refresh();
      };
    /** @param {Person} person */
    const revert =
      ({ id }) =>
      () =>
        session.request({ t: "revert", player: id }).then(refresh);
    const rows = [
      ...barred.toReversed().map((person) => personRow(person, [[phrase("gone.letBackIn"), letBackIn(person)]])),
      ...departed.toReversed().map((person) => personRow(person, [[phrase("person.revert"), revert(person)]])),
    ];
    const hadFocus = element.contains(document.activeElement);
    fill(
      element,
      rows.length > 0 ? h("ul", { class: "plain waiting" }, rows) : h("p", { class: "muted" }, phrase("gone.nobody")),
    );
    if (hadFocus) element.focus();
    shield();
  }
  await refresh();
  openDialog(phrase("gone.title"), element);
}

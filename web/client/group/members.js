// What a leader does about people: letting them in, and managing their places.
/** @import { Group, Newcomer, Place } from "../protocol/groups.js" */
import { h } from "../lib/dom.js";
import { facts, isolate } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { openActions } from "../room/actions.js";
import { button, field, iconButton, playerName } from "../ui/controls.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { select, titleInput } from "../ui/inputs.js";
import { MAX_FULL_NAME } from "./door.js";
import { rosterField } from "./roster-field.js";

/** @typedef {(method: string, path: string, body?: object) => Promise<void>} Act calls a route under the group's, and shows the result */

/**
 * Those who wait, each beside the place that their name suggests.
 * @param {Group} group
 * @param {Act} act
 */
export function newcomers({ waiting = [], members = [] }, act) {
  if (waiting.length === 0) return undefined;

  /** @param {Newcomer} newcomer */
  const choosePlace = ({ player, name, match }) => {
    const places = members.map((place) => [
      place.member,
      facts(place.name, place.joined && phrase("group.place.taken")),
    ]);
    const choice = select(match?.member ?? 0, { 0: phrase("group.place.new"), ...Object.fromEntries(places) });
    const about = h("p", { class: "muted" }, phrase("group.place.about"));
    formDialog(isolate(name), [field(phrase("group.place"), choice), about], phrase("waiting.admit"), () =>
      act("POST", "/admit", { player, member: Number(choice.value) }),
    );
  };
  /** @param {Newcomer} newcomer */
  const letIn = ({ player, match }) => act("POST", "/admit", { player, member: match?.member ?? 0 });

  /** @param {Newcomer} newcomer */
  const row = (newcomer) => {
    const { player, name, match } = newcomer;
    const of = (/** @type {string} */ label) => `${label}: ${isolate(name)}`;
    const where = !match
      ? phrase("group.match.none")
      : phrase(match.joined ? "group.match.taken" : "group.match", { name: isolate(match.name) });
    const label = phrase(match?.joined ? "group.giveBack" : "waiting.admit");
    return h(
      "li",
      {},
      h("div", {}, playerName({ name }), h("p", { class: "muted fine" }, where)),
      h(
        "div",
        { class: "row" },
        button(label, () => (match?.joined ? choosePlace(newcomer) : letIn(newcomer)), {
          class: "small",
          "aria-label": of(label),
        }),
        iconButton("swap", of(phrase("group.place.choose")), () => choosePlace(newcomer)),
        iconButton("close", of(phrase("waiting.refuse")), () => act("POST", "/turn-away", { player })),
      ),
    );
  };
  // One by one, so that nobody gets in who came after this list was shown, and no taken place changes hands.
  const plain = waiting.filter(({ match }) => !match?.joined);
  const letAllIn = () => Promise.all(plain.map(letIn));
  return h(
    "section",
    { class: "card stack newcomers" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, phrase("group.waitingCount", { n: waiting.length })),
      plain.length > 1 && button(phrase("group.admitAll", { n: plain.length }), letAllIn, { class: "primary small" }),
    ),
    h("ul", { class: "plain" }, waiting.map(row)),
  );
}

/**
 * @param {Group} group
 * @param {Act} act
 */
export function openMembers({ members = [] }, act) {
  const addNames = () => {
    const roster = rosterField(phrase("group.roster"));
    formDialog(phrase("group.addNames"), roster.elements, phrase("group.addNames"), async () =>
      act("POST", "/roster", { roster: await roster.read() }),
    );
  };
  /** @type {Parameters<typeof openActions>[1]} */
  const people = members.map((place) => [
    place.leads ? "crown" : "person",
    facts(isolate(place.name), place.leads && phrase("group.leader"), !place.joined && phrase("group.notJoined")),
    () => openMember(place, act),
  ]);
  openActions(phrase("group.members"), [["plus", phrase("group.addNames"), addNames], ...people]);
}

/**
 * @param {Place} place
 * @param {Act} act
 */
function openMember({ member, name, joined, leads }, act) {
  const [path, who] = [`/members/${member}`, isolate(name)];
  const rename = () => {
    const input = titleInput({ value: name, required: true, autofocus: true, maxlength: MAX_FULL_NAME });
    formDialog(who, [field(phrase("header.name"), input)], phrase("header.save"), () =>
      act("PATCH", path, { name: input.value }),
    );
  };
  const promote = async () =>
    (await confirm(who, phrase("group.promote.cost"), phrase("group.promote"))) && act("PATCH", path, { leads: true });
  const remove = async () =>
    (await confirm(phrase("person.remove.ask", { name: who }), phrase("group.remove.cost"), phrase("person.remove"))) &&
    act("DELETE", path);
  openActions(who, [
    ["pencil", phrase("host.rename"), rename],
    joined && !leads && ["crown", phrase("group.promote"), promote],
    leads && ["person", phrase("group.demote"), () => act("PATCH", path, { leads: false })],
    ["leave", phrase("person.remove"), remove],
  ]);
}

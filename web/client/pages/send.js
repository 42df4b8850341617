/** @import { Person } from "../protocol/challenges.js" */

import { termsFields } from "../challenge/send.js";
import { chosenGroup } from "../group/setup.js";
import { carry } from "../lib/carry.js";
import { fill, h, setText } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { goTo } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { messageOfList, playlistEditor } from "../playlist/editor.js";
import { openActions } from "../room/actions.js";
import { button } from "../ui/controls.js";
import { checkbox, checkField } from "../ui/inputs.js";
import { toast } from "../ui/notices.js";

/**
 * Sets up a challenge from a list of boards.
 * @param {HTMLElement} main
 */
export default async function send(main) {
  const group = await chosenGroup();
  const homework = checkbox(new URLSearchParams(location.search).has("homework"));
  const list = await playlistEditor(homework.checked ? "first_lesson" : "party", {
    shelf: group?.shelf,
    untimed: () => homework.checked,
  });
  const terms = termsFields();
  const [heading, about, verb] = [h("h1"), h("p", { class: "muted" }), h("span")];
  const describe = () => {
    setText(heading, phrase(homework.checked ? "homework.new" : "challenge.new"));
    setText(about, phrase(homework.checked ? "homework.about" : "challenge.about"));
    setText(verb, phrase(homework.checked ? "homework.set" : "challenge.send"));
    setTitle(heading.textContent);
    list.refresh();
  };
  homework.addEventListener("input", describe);
  describe();
  const problem = h("p", { class: "error", role: "alert" });
  const create = async () => {
    try {
      const body = { ...terms.read(), playlist: list.take(), practice: homework.checked, group: group?.id };
      /** @type {{ id: string }} */
      const { id } = await apiAsGuest("POST", "/challenges", body);
      if (!group) carry("sent", id, true);
      goTo(group ? `/g/${group.id}` : `/c/${id}`);
    } catch (error) {
      setText(problem, messageOfList(error));
    }
  };
  main.className = "setup";
  fill(
    main,
    h("div", {}, group?.link, heading, about),
    h("section", { class: "card stack" }, h("h2", {}, phrase("playlist.title")), list.element),
    h(
      "div",
      { class: "card stack" },
      terms.fields,
      checkField(phrase("homework.choice"), homework),
      !group && button(phrase("challenge.refused"), showRefused, { class: "small quiet" }),
    ),
    h("div", { class: "setup-foot" }, problem, button(verb, create, { class: "primary large" })),
  );
}

async function showRefused() {
  /** @type {{ refused: Person[] }} */
  const { refused } = await apiAsGuest("GET", "/players/me/refused");
  if (refused.length === 0) return toast(phrase("challenge.noneRefused"));
  openActions(
    phrase("challenge.refused"),
    refused.map(({ id, name }) => [
      "check",
      phrase("challenge.allow", { name: isolate(name) }),
      () => apiAsGuest("DELETE", `/players/me/refused/${id}`),
    ]),
  );
}

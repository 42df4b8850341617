/** @import { Person } from "../protocol/challenges.js" */

import { termsFields } from "../challenge/send.js";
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
import { toast } from "../ui/notices.js";

/**
 * Sets up a challenge from a list of boards.
 * @param {HTMLElement} main
 */
export default async function send(main) {
  const title = phrase("challenge.new");
  setTitle(title);
  const [list, terms] = [await playlistEditor("party"), termsFields()];
  const problem = h("p", { class: "error", role: "alert" });
  const create = async () => {
    try {
      /** @type {{ id: string }} */
      const { id } = await apiAsGuest("POST", "/challenges", { ...terms.read(), playlist: list.take() });
      carry("sent", id, true);
      goTo(`/c/${id}`);
    } catch (error) {
      setText(problem, messageOfList(error));
    }
  };
  main.className = "setup";
  fill(
    main,
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, phrase("challenge.about"))),
    h("section", { class: "card stack" }, h("h2", {}, phrase("playlist.title")), list.element),
    h(
      "div",
      { class: "card stack" },
      terms.fields,
      button(phrase("challenge.refused"), showRefused, { class: "small quiet" }),
    ),
    h("div", { class: "setup-foot" }, problem, button(phrase("challenge.send"), create, { class: "primary large" })),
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

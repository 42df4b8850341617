/** @import { Settings } from "../protocol/types.js" */
import { eventOptions } from "../event/options.js";
import { chosenGroup } from "../group/setup.js";
import { carry, takeCarried } from "../lib/carry.js";
import { fill, h, setText } from "../lib/dom.js";
import { startRoom } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { messageOfList, playlistEditor } from "../playlist/editor.js";
import { FORMS } from "../protocol/tables.js";
import { layOut, readFields, settingFields } from "../rules/setting-fields.js";
import { button, field } from "../ui/controls.js";
import { titleInput } from "../ui/inputs.js";

/**
 * Sets up an event.
 * @param {HTMLElement} main
 */
export default async function host(main) {
  const title = phrase("host.title");
  setTitle(title);
  /** @type {Settings} */
  const begun = takeCarried("event", "/host") ?? {};
  const group = await chosenGroup();
  const [list, options] = [await playlistEditor("party", { shelf: group?.shelf }), eventOptions(begun)];
  const named = titleInput();
  const fixed = settingFields(FORMS.newEvent, begun, "event");
  const { scoring, teams, ...others } = fixed;
  /** @returns {Settings} */
  const read = () => {
    const chosen = { ...options.read(), ...readFields(Object.values(fixed)) };
    return { ...chosen, choose_teams: Boolean(chosen.teams) && chosen.choose_teams };
  };
  addEventListener("pagehide", () => carry("event", "/host", read()));
  const about = h("p", { class: "muted fine" });
  const describe = () =>
    setText(about, scoring.read() === "points" ? phrase("host.points.about") : phrase("host.knockout.about"));
  scoring.control.addEventListener("input", describe);
  describe();
  const problem = h("p", { class: "error", role: "alert" });
  const open = async () => {
    if (!form.reportValidity()) return;
    try {
      await startRoom({ ...read(), mode: "event", playlist: list.take(), title: named.value, group: group?.id });
    } catch (error) {
      setText(problem, messageOfList(error));
    }
  };
  const form = h(
    "form",
    { class: "card stack", onsubmit: (event) => event.preventDefault() },
    h("h2", {}, phrase("host.how")),
    field(phrase("challenge.title"), named),
    layOut([scoring, teams]),
    about,
    options.element,
    layOut(Object.values(others)),
  );
  main.className = "setup";
  fill(
    main,
    h("div", {}, group?.link, h("h1", {}, title), h("p", { class: "muted" }, phrase("host.about"))),
    h("section", { class: "card stack" }, h("h2", {}, phrase("playlist.title")), list.element),
    form,
    h("div", { class: "setup-foot" }, problem, button(phrase("host.open"), open, { class: "primary large" })),
  );
}

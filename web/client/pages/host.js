/** @import { Settings } from "../protocol/types.js" */
import { eventOptions } from "../event/options.js";
import { carry, takeCarried } from "../lib/carry.js";
import { fill, h, setText } from "../lib/dom.js";
import { startRoom } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { amount, phrase } from "../lib/words.js";
import { messageOfList, playlistEditor } from "../playlist/editor.js";
import { button, field } from "../ui/controls.js";
import { numberInput, select } from "../ui/inputs.js";

const TEAM_COUNTS = [0, 2, 3, 4, 5, 6, 8];

/**
 * Sets up an event.
 * @param {HTMLElement} main
 */
export default async function host(main) {
  const title = phrase("host.title");
  setTitle(title);
  /** @type {Settings} */
  const begun = takeCarried("event", "/host") ?? {};
  const [list, options] = [await playlistEditor("party"), eventOptions(begun)];
  const scoring = select(begun.scoring ?? "points", {
    points: phrase("host.points"),
    knockout: phrase("host.knockout"),
  });
  const teams = select(
    begun.teams ?? 0,
    Object.fromEntries(TEAM_COUNTS.map((n) => [n, n ? amount(n) : phrase("host.noTeams")])),
  );
  const delay = numberInput((begun.spectator_delay_ms ?? 0) / 1000, { min: 0, max: 120 });
  /** @returns {Settings} */
  const read = () => {
    const [chosen, count] = [options.read(), Number(teams.value)];
    return {
      ...chosen,
      scoring: scoring.value === "points" ? "points" : "knockout",
      teams: count,
      choose_teams: count > 0 && chosen.choose_teams,
      spectator_delay_ms: delay.valueAsNumber * 1000,
    };
  };
  addEventListener("pagehide", () => carry("event", "/host", read()));
  const about = h("p", { class: "muted fine" });
  const describe = () =>
    setText(about, scoring.value === "points" ? phrase("host.points.about") : phrase("host.knockout.about"));
  scoring.addEventListener("input", describe);
  describe();
  const problem = h("p", { class: "error", role: "alert" });
  const open = async () => {
    if (!form.reportValidity()) return;
    try {
      await startRoom({ ...read(), mode: "event", playlist: list.take() });
    } catch (error) {
      setText(problem, messageOfList(error));
    }
  };
  const form = h(
    "form",
    { class: "card stack", onsubmit: (event) => event.preventDefault() },
    h("h2", {}, phrase("host.how")),
    h("div", { class: "pair" }, field(phrase("host.scoring"), scoring), field(phrase("host.teams"), teams)),
    about,
    options.element,
    field(phrase("settings.delay"), delay),
  );
  main.className = "setup";
  fill(
    main,
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, phrase("host.about"))),
    h("section", { class: "card stack" }, h("h2", {}, phrase("playlist.title")), list.element),
    form,
    h("div", { class: "setup-foot" }, problem, button(phrase("host.open"), open, { class: "primary large" })),
  );
}

import { bigScreen } from "../event/screen.js";
import { Session } from "../game/session.js";
import { UPGRADE_NEEDED } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { showOutdated } from "../ui/problem.js";
import { broadcast } from "../watch/broadcast.js";

const TICK_MS = 200;

/**
 * A room on a transparent page, for streaming software to lay over a picture.
 * @param {HTMLElement} main
 * @param {string} id
 */
export default function overlay(main, id) {
  const session = new Session(id, "spectator");
  document.documentElement.dataset.theme =
    new URLSearchParams(location.search).get("theme") === "light" ? "light" : "dark";
  setTitle(phrase("watch.overlay"));
  fill(main, broadcast(session));
  /** @type {ReturnType<typeof bigScreen> | undefined} */
  let event;
  session.on("message", (message) => {
    if (session.mirror?.room.rounds && !event) {
      event = bigScreen(session);
      fill(main, event.element);
      setInterval(() => session.mirror && event?.render(session.mirror), TICK_MS);
    }
    // The address bar may appear on the stream, so it gets the watch id, with which nobody can join.
    if (message.t === "welcome")
      history.replaceState(history.state, "", url(`/overlay/${message.room.watch}${location.search}`));
  });
  session.on("link", ({ state, code }) => {
    if (code === UPGRADE_NEEDED) {
      // The page is transparent, so the text needs a card behind it.
      showOutdated(main);
      main.firstElementChild?.classList.add("card");
    } else if (state === "closed") fill(main, h("h1", { class: "card" }, phrase("watch.closed")));
  });
}

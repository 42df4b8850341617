import { bigScreen } from "../event/screen.js";
import { Session } from "../game/session.js";
import { ApiError, api, messageOf, UPGRADE_NEEDED } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { currentGuest } from "../lib/identity.js";
import { currentPath, url } from "../lib/paths.js";
import { pause } from "../lib/render.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { showOutdated } from "../ui/problem.js";
import { broadcast } from "../watch/broadcast.js";

const TICK_MS = 200;
const FOLLOW_MS = 3000;

/**
 * A room on a transparent page, for streaming software to lay over a picture.
 * @param {HTMLElement} main
 * @param {string} id a room's, or under /follow/ that of an overlay which goes wherever its host does
 */
export default async function overlay(main, id) {
  const follows = currentPath().startsWith("/follow/");
  document.documentElement.dataset.theme =
    new URLSearchParams(location.search).get("theme") === "light" ? "light" : "dark";
  setTitle(phrase("watch.overlay"));
  const session = new Session(follows ? await follow(main, id) : id, "spectator", () => currentGuest()?.token);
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
    if (message.t === "welcome" && !follows)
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

/**
 * Gives the room that the host is in, and loads the page again once that is another. Nobody is there to reload an
 * overlay, so it never stops asking.
 * @param {HTMLElement} main
 * @param {string} id
 * @returns {Promise<string>}
 */
function follow(main, id) {
  /** @param {(watch: string) => void} found */
  const poll = async (found) => {
    for (let shown = ""; ; await pause(FOLLOW_MS)) {
      try {
        /** @type {{ watch: string }} */
        const { watch } = await api("GET", `/overlays/${id}`);
        if (shown && watch !== shown) return location.reload();
        shown = watch;
        found(watch);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 404)) continue;
        if (shown) return location.reload();
        fill(main, h("h1", { class: "card" }, messageOf(error)));
      }
    }
  };
  return new Promise(poll);
}

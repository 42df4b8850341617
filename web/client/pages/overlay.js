import { Session } from "../game/session.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { broadcast } from "../watch/broadcast.js";

/**
 * A room on a transparent page, for streaming software to lay over a picture.
 * @param {HTMLElement} main
 * @param {string} id
 */
export default function overlay(main, id) {
  const session = new Session(id, "spectator");
  document.documentElement.dataset.theme =
    new URLSearchParams(location.search).get("theme") === "light" ? "light" : "dark";
  setTitle("Overlay");
  fill(main, broadcast(session));
  session.on("message", (message) => {
    // An address bar can end up on the stream, so it keeps only the id that leads to no seat.
    if (message.t === "welcome")
      history.replaceState(history.state, "", `/overlay/${message.room.watch}${location.search}`);
  });
  session.on("link", ({ state }) => {
    if (state === "closed") fill(main, h("h1", { class: "card" }, "This room has closed"));
  });
}

import { Session } from "../game/session.js";
import { h } from "../lib/dom.js";
import { currentGuest } from "../lib/identity.js";
import { phrase } from "../lib/words.js";
import { nameCard } from "../room/name-card.js";
import { button } from "../ui/controls.js";
import { broadcast } from "../watch/broadcast.js";

/**
 * What a newcomer can do until they are let in: give the name that the host will see, and watch.
 * @param {HTMLElement} main shows that they wait
 * @param {string} id the room's
 */
export function whileWaiting(main, id) {
  const watch = () => {
    look.remove();
    main.classList.add("looking-on");
    const screen = h(
      "div",
      { class: "meanwhile", tabindex: -1 },
      broadcast(new Session(id, "spectator", () => currentGuest()?.token)),
    );
    main.append(screen);
    screen.focus();
  };
  const look = button(phrase("waiting.watch"), watch, { icon: "eye" });
  main.querySelector(".problem .row")?.before(nameCard().element);
  main.querySelector(".problem .row")?.prepend(look);
}

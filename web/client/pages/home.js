import { codeForm } from "../event/code-form.js";
import { yourGames } from "../home/games.js";
import { hero } from "../home/hero.js";
import { publicRooms } from "../home/public-rooms.js";
import { waitingRival } from "../home/waiting-rival.js";
import { openFriends, otherWays } from "../home/ways.js";
import { fill, h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { button, disclosure, linkButton } from "../ui/controls.js";

/** @param {HTMLElement} main */
export default function home(main) {
  const games = yourGames();
  const top = hero(
    linkButton(phrase("home.daily"), "/daily", { icon: "calendar" }),
    button(phrase("home.friends"), openFriends, { icon: "people" }),
    codeForm({ brief: true }).element,
    waitingRival(),
  );
  fill(
    main,
    top,
    games.waiting,
    disclosure(phrase("home.other"), h("div", { class: "stack" }, otherWays(), games.others)),
    publicRooms(),
  );
}

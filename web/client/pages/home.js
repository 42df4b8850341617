import { codeForm } from "../event/code-form.js";
import { yourGames } from "../home/games.js";
import { publicRooms } from "../home/public-rooms.js";
import { taster } from "../home/taster.js";
import { waitingRival } from "../home/waiting-rival.js";
import { openFriends, otherWays } from "../home/ways.js";
import { fill, h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { button, disclosure, linkButton } from "../ui/controls.js";

/** @param {HTMLElement} main */
export default function home(main) {
  const games = yourGames();
  const headline = phrase("home.pitch")
    .split("*")
    .map((part, i) => (i % 2 ? h("em", {}, part) : part));
  const pitch = h("div", { class: "pitch" }, h("h1", {}, headline), h("p", { class: "muted" }, phrase("home.about")));
  const choices = h(
    "div",
    { class: "ways" },
    linkButton(phrase("home.play"), "/levels/next", { class: "primary large", icon: "play" }),
    linkButton(phrase("home.daily"), "/daily", { icon: "calendar" }),
    button(phrase("home.friends"), openFriends, { icon: "people" }),
    codeForm({ brief: true }).element,
    waitingRival(),
  );
  fill(
    main,
    h("section", { class: "hero" }, pitch, taster(), choices),
    games.waiting,
    disclosure(phrase("home.other"), h("div", { class: "stack" }, otherWays(), games.others)),
    publicRooms(),
  );
}

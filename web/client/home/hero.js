import { h } from "../lib/dom.js";
import { site } from "../lib/site.js";
import { phrase } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";
import { taster } from "./taster.js";

/**
 * The top of the front page: what the game is, a board to try, and Play.
 * @param {...HTMLElement} choices follow Play
 */
export function hero(...choices) {
  const headline = phrase("home.pitch")
    .split("*")
    .map((part, i) => (i % 2 ? h("em", {}, part) : part));
  const about = h("p", { class: "muted", dir: "auto" }, site.welcome ?? phrase("home.about"));
  const pitch = h("div", { class: "pitch" }, h("h1", {}, headline), about);
  const play = linkButton(phrase("home.play"), "/levels/next", { class: "primary large", icon: "play" });
  return h("section", { class: "hero" }, pitch, taster(), h("div", { class: "ways" }, play, choices));
}

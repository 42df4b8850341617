/** @import { Child } from "../lib/dom.js" */
import { fill, h, setTitle } from "../lib/dom.js";
import { button, linkButton } from "./controls.js";

/**
 * Replaces the page with what went wrong, and the ways on from there.
 * @param {HTMLElement} main
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function showProblem(main, title, text, ...actions) {
  setTitle(title);
  const heading = h("h1", { tabindex: -1 }, title);
  const ways = h("div", { class: "row center" }, actions, linkButton("Front page", "/"));
  main.className = "";
  fill(main, h("div", { class: "problem stack" }, heading, h("p", { class: "muted" }, text), ways));
  heading.focus();
}

/**
 * Replaces the page of a game that needs a later release of the client.
 * @param {HTMLElement} main
 */
export function showOutdated(main) {
  showProblem(
    main,
    "This game needs a newer page",
    "It has a rule or a way to play that this page does not know. Reload to get the server's newest version.",
    button("Reload", () => location.reload(), { class: "primary" }),
  );
}

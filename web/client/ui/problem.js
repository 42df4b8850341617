/** @import { Child } from "../lib/dom.js" */
import { fill, h, setTitle } from "../lib/dom.js";
import { linkButton } from "./controls.js";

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

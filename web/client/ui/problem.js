/** @import { Child } from "../lib/dom.js" */
import { fill, h } from "../lib/dom.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "./controls.js";
import { shield } from "./shield.js";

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
  const ways = h("div", { class: "row center" }, actions, linkButton(phrase("problem.home"), "/"));
  main.className = "";
  fill(main, h("div", { class: "problem stack" }, heading, h("p", { class: "muted" }, text), ways));
  heading.focus();
  shield();
}

/**
 * Replaces the page of a game that needs a later release of the client.
 * @param {HTMLElement} main
 */
export function showOutdated(main) {
  showProblem(
    main,
    phrase("problem.outdated"),
    phrase("problem.outdated.about"),
    button(phrase("problem.reload"), () => location.reload(), { class: "primary" }),
  );
}

/** The reason with which the server refuses whatever is a group's to anyone else. */
export const NOT_MEMBER = "not_member";

/**
 * @param {HTMLElement} main
 * @param {{ values?: import("../lib/words.js").Values }} refusal
 */
export function showMembersOnly(main, { values }) {
  const ask = linkButton(phrase("group.ask"), `/g/${encodeURIComponent(values?.group ?? "")}`, { class: "primary" });
  showProblem(main, phrase("group.membersOnly"), phrase("group.membersOnly.about"), ask);
}

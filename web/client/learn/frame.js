// The page around a row of lessons. The address's fragment holds the current one's number.
import { fill, h } from "../lib/dom.js";
import { facts } from "../lib/format.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";

/** @typedef {{ title: string, text: string }} Telling */

/**
 * @param {HTMLElement} main
 * @param {string} course its name
 * @param {Telling[]} lessons
 * @param {(index: number) => HTMLElement[]} begin gives what a lesson shows below its text
 */
export function showLessons(main, course, lessons, begin) {
  function open() {
    const asked = Number(location.hash.slice(1)) - 1;
    const current = asked in lessons ? asked : 0;
    const links = lessons.map(({ title }, i) =>
      h("a", { href: `#${i + 1}`, "aria-label": `${i + 1}: ${title}`, "aria-current": i === current && "step" }, i + 1),
    );
    const { title, text } = lessons[current];
    const heading = h("h1", { tabindex: -1 }, title);
    const contents = h("nav", { "aria-label": phrase("learn.lessons") }, links);
    setTitle(facts(title, course));
    main.className = "lesson";
    fill(main, h("div", { class: "telling" }, contents, heading, h("p", { class: "muted" }, text)), begin(current));
    return heading;
  }
  addEventListener("hashchange", () => open().focus());
  open();
}

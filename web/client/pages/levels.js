/** @import { Chapter, Level } from "../levels/levels.js" */
import { isHole } from "../game/circuit.js";
import { CHAPTERS, LEVELS, levelToPlay } from "../levels/levels.js";
import { onProgressChange, progress } from "../levels/progress.js";
import { followStars } from "../levels/sync.js";
import { assign, fill, h, setText, svg } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { rebuild } from "../lib/render.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";
import { starRow } from "../ui/stars.js";

/** @typedef {{ element: HTMLElement, show: (stars: number[], next?: Level) => void }} Part */

/** @param {HTMLElement} main */
export default function levels(main) {
  setTitle(phrase("home.levels"));
  const total = tally(LEVELS);
  const onward = h("div", { class: "row" });
  const chapters = CHAPTERS.map(chapter);
  const render = () => {
    const { stars } = progress();
    const next = levelToPlay(progress());
    for (const part of [total, ...chapters]) part.show(stars, next);
    rebuild(onward, [next?.number], () => {
      if (onward.isConnected) shield(onward);
      if (!next) return h("p", { class: "good" }, phrase("levels.perfect"));
      const label = phrase("levels.play", { n: next.number });
      return linkButton(label, `/levels/${next.number}`, { class: "primary large", icon: "play" });
    });
  };
  render();
  main.className = "levels stack";
  fill(
    main,
    h("div", { class: "heading" }, h("h1", {}, phrase("home.levels")), total.element),
    h("p", { class: "muted" }, phrase("levels.about")),
    onward,
    chapters.map(({ element }) => element),
    h("p", { class: "muted fine" }, h("a", { href: url("/me") }, phrase("levels.device"))),
  );
  // The chapters were not there when the browser looked for the fragment.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  onProgressChange(render);
  followStars();
}

/**
 * @param {Level[]} counted
 * @returns {Part}
 */
function tally(counted) {
  const element = h("p", { class: "muted" });
  /** @param {number[]} stars */
  const show = (stars) => {
    const won = counted.reduce((sum, { number }) => sum + (stars[number - 1] ?? 0), 0);
    setText(element, phrase("levels.stars", { won, all: 3 * counted.length }));
  };
  return { element, show };
}

/**
 * @param {Chapter} name
 * @returns {Part}
 */
function chapter(name) {
  const own = LEVELS.filter((level) => level.chapter === name);
  const [count, tiles] = [tally(own), own.map(tile)];
  const element = h(
    "section",
    { id: name, class: "chapter" },
    h("div", { class: "heading" }, h("h2", {}, phrase(`chapter.${name}`)), count.element),
    h("p", { class: "muted" }, phrase(`chapter.${name}.idea`)),
    h(
      "ol",
      { class: "plain" },
      tiles.map((each) => h("li", {}, each.element)),
    ),
  );
  /** @type {Part["show"]} */
  const show = (stars, next) => {
    for (const part of [count, ...tiles]) part.show(stars, next);
  };
  return { element, show };
}

/**
 * @param {Level} level
 * @returns {Part}
 */
function tile(level) {
  const { number } = level;
  const element = h("a", { href: url(`/levels/${number}`) });
  const picture = thumbnail(level);
  /** @type {Part["show"]} */
  const show = (stars, next) => {
    const earned = stars[number - 1] ?? 0;
    const label = `${phrase("level.title", { n: number })}, ${phrase("stars.label", { n: earned })}`;
    assign(element, { "aria-label": label, "aria-current": level === next && "step" });
    rebuild(element, [earned], () => [picture, h("strong", {}, number), starRow(earned)]);
  };
  return { element, show };
}

/** @param {Level} level */
function thumbnail({ board, wiring }) {
  const size = { width: board[0].length, height: board.length };
  /** @param {string} light */
  const cellsOf = (light) =>
    board
      .flatMap((row, y) => [...row].map((_, x) => ({ x, y })))
      .filter((cell) => board[cell.y][cell.x] === light && !isHole(wiring, size, cell))
      .map(({ x, y }) => `M${x}.1 ${y}.1h.8v.8h-.8z`)
      .join("");
  const props = { class: "thumbnail", viewBox: `0 0 ${size.width} ${size.height}`, "aria-hidden": true };
  return svg("svg", props, svg("path", { d: cellsOf("0") }), svg("path", { class: "lit", d: cellsOf("1") }));
}

/** @import { Cell } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { Attempt } from "../learn/attempt.js";
import { LESSONS } from "../learn/lessons.js";
import { lookupTable } from "../learn/table.js";
import { assign, fill, h, setText } from "../lib/dom.js";
import { facts, presses, sentences } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";

const ADVICE_COLOR = "#5fe3a1";

/**
 * The lessons, one at a time. The address's fragment holds the current one's number.
 * @param {HTMLElement} main
 */
export default function learn(main) {
  const open = () => {
    const index = Number(location.hash.slice(1)) - 1;
    return showLesson(main, index in LESSONS ? index : 0);
  };
  addEventListener("hashchange", () => open().focus());
  open();
}

/** @param {number} current */
function contents(current) {
  const links = LESSONS.map(({ name }, i) => {
    const props = {
      href: `#${i + 1}`,
      "aria-label": `${i + 1}: ${phrase(`lesson.${name}`)}`,
      "aria-current": i === current && "step",
    };
    return h("a", props, i + 1);
  });
  return h("nav", { "aria-label": phrase("learn.lessons") }, links);
}

/** @param {number} index */
function waysOn(index) {
  const toLevels = (props = {}) => linkButton(phrase("learn.play"), "/levels/next", { icon: "play", ...props });
  if (index + 1 === LESSONS.length) return [toLevels({ class: "primary" })];
  const next = linkButton(phrase("learn.next"), `#${index + 2}`, { class: "primary" });
  // The lessons that follow are about other rules, which the levels bring only much later.
  return LESSONS[index].name === "alone" ? [toLevels({ class: "primary" }), assign(next, { class: "button" })] : [next];
}

/**
 * @param {HTMLElement} main
 * @param {number} index
 * @returns {HTMLElement} the lesson's heading
 */
function showLesson(main, index) {
  const lesson = LESSONS[index];
  let attempt = new Attempt(lesson);

  /** @param {Cell} cell */
  const onPress = (cell) => {
    attempt.press(cell);
    play(attempt.cleared ? "win" : "press");
    render();
    if (!attempt.cleared) return;
    board.celebrate(cell);
    onward[0].focus();
    shield();
  };
  const restart = () => {
    attempt = new Attempt(lesson);
    render();
  };
  const heading = h("h1", { tabindex: -1 }, phrase(`lesson.${lesson.name}`));
  const board = new Board({ label: phrase("learn.board"), onPress });
  const coach = h("p", { class: "coach", role: "status" });
  const table = h("section", { class: "reference", hidden: !lesson.table });
  const hint = button(phrase("learn.show"), () => render(true), { icon: "bulb" });
  const again = button(phrase("learn.restart"), restart, { icon: "restart" });
  const onward = waysOn(index);

  const render = (advise = lesson.guided) => {
    const { cleared } = attempt;
    const advice = advise ? attempt.advice() : undefined;
    const tally = attempt.presses
      ? phrase("learn.soFar", { presses: presses(attempt.presses) })
      : phrase("learn.begin");
    board.show(attempt.grid, lesson).locked = cleared;
    board.setMarks("advice", advice ? [{ ...advice.cell, shape: "ring", color: ADVICE_COLOR }] : []);
    setText(
      coach,
      cleared ? sentences(phrase("result.lightsOut"), phrase(`lesson.${lesson.name}.moral`)) : (advice?.text ?? tally),
    );
    coach.classList.toggle("cleared", cleared);
    hint.hidden = cleared || Boolean(lesson.guided);
    again.hidden = cleared;
    for (const way of onward) way.hidden = !cleared;
    if (lesson.table) fill(table, lookupTable(attempt.lookedUp));
  };

  setTitle(facts(heading.textContent, phrase("home.learn")));
  main.className = "lesson";
  fill(
    main,
    h(
      "div",
      { class: "telling" },
      contents(index),
      heading,
      h("p", { class: "muted" }, phrase(`lesson.${lesson.name}.text`)),
    ),
    board,
    h("div", { class: "doing" }, coach, h("div", { class: "row" }, onward, hint, again)),
    table,
  );
  render();
  shield();
  return heading;
}

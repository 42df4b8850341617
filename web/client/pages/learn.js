/** @import { Cell } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { Attempt } from "../learn/attempt.js";
import { showLessons } from "../learn/frame.js";
import { LESSONS } from "../learn/lessons.js";
import { lookupTable } from "../learn/table.js";
import { assign, fill, h, setText } from "../lib/dom.js";
import { presses, sentences } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";

const ADVICE_COLOR = "#5fe3a1";

/**
 * The lessons, one at a time.
 * @param {HTMLElement} main
 */
export default function learn(main) {
  const tellings = LESSONS.map(({ name }) => ({
    title: phrase(`lesson.${name}`),
    text: phrase(`lesson.${name}.text`),
  }));
  showLessons(main, phrase("home.learn"), tellings, beginLesson);
}

/** @param {number} index */
function waysOn(index) {
  const toLevels = (props = {}) => linkButton(phrase("learn.play"), "/levels/next", { icon: "play", ...props });
  if (index + 1 === LESSONS.length) return [toLevels({ class: "primary" }), linkButton(phrase("why.title"), "/why")];
  const next = linkButton(phrase("learn.next"), `#${index + 2}`, { class: "primary" });
  // The lessons that follow are about other rules, which the levels bring only much later.
  return LESSONS[index].name === "alone" ? [toLevels({ class: "primary" }), assign(next, { class: "button" })] : [next];
}

/** @param {number} index */
function beginLesson(index) {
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

  render();
  shield();
  return [board, h("div", { class: "doing" }, coach, h("div", { class: "row" }, onward, hint, again)), table];
}

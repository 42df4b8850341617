/** @import { Rule } from "../game/types.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { reducedMotion } from "../lib/dom.js";

const STEP_MS = 1100;

/** Presses that show each rule's character. The first also serves as the still picture. */
const TOURS = {
  cross: [12, 4, 16, 10],
  rect: [13, 6, 22, 9],
  torus: [4, 10, 22, 12],
};

/**
 * A small board that shows one press after another, for as long as it is on the page.
 * @param {Rule} rule
 */
export function rulePicture(rule) {
  const board = new Board({ label: "" });
  let step = 0;
  const advance = () => {
    const index = TOURS[rule][step++ % TOURS[rule].length];
    const [x, y] = [index % 5, Math.floor(index / 5)];
    board.show(new Grid(5, 5).press(rule, x, y)).setMarks("finger", [{ x, y, shape: "dot" }]);
  };
  const timer = setInterval(() => {
    if (!board.isConnected) clearInterval(timer);
    else if (!reducedMotion()) advance();
  }, STEP_MS);
  advance();
  return board;
}

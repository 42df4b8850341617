/** @import { Rule } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { reducedMotion } from "../lib/dom.js";

const STEP_MS = 1100;

const USUAL_TOUR = [12, 4, 16, 10];

/**
 * Presses that show a rule's character better. The first also serves as the still picture.
 * @type {{ [Name in Rule]?: number[] }}
 */
const TOURS = {
  rect: [13, 6, 22, 9],
  torus: [4, 10, 22, 12],
  diagonal: [12, 6, 14, 16],
  wired: [4, 0, 5, 7],
};

/** Three cells a side, so that the wires can be seen. */
const WIRING = [304, 56, 208, 178, 149, 27, 54, 58, 25];

/**
 * A small board that shows one press after another, for as long as it is on the page.
 * @param {Rule} rule
 */
export function rulePicture(rule, still = false) {
  const board = new Board({ label: "" });
  const tour = TOURS[rule] ?? USUAL_TOUR;
  let step = 0;
  const advance = () => {
    const index = tour[step % tour.length];
    step++;
    const [side, circuit] = rule === "wired" ? [3, { rule, wiring: WIRING }] : [5, { rule }];
    const [x, y] = [index % side, Math.floor(index / side)];
    board.show(new Grid(side, side).press(circuit, x, y), circuit);
    board.setMarks("finger", [{ x, y, shape: rule === "wired" ? "frame" : "dot" }]);
  };
  const timer = setInterval(() => {
    if (still || !board.isConnected) clearInterval(timer);
    else if (!reducedMotion()) advance();
  }, STEP_MS);
  advance();
  return board;
}

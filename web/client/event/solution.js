/** @import { Room } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { h, reducedMotion } from "../lib/dom.js";
import { facts, presses } from "../lib/format.js";
import { phrase } from "../lib/words.js";

const STEP_MS = 800;
/** The dark board and the start each stay for so many steps. */
const REST_STEPS = 2;

/**
 * A finished round's board, with its solution played out again and again.
 * @param {Room} room
 */
export function playedSolution(room) {
  if (!room.board || !room.solution) return undefined;
  const [start, cells] = [Grid.fromRows(room.board), room.solution.map(([x, y]) => ({ x, y }))];
  const title = phrase(room.par_exact ? "replay.shortest" : "replay.solution");
  const board = new Board({ label: title });
  let step = 0;
  const advance = () => {
    const made = Math.max(0, (step++ % (cells.length + 2 * REST_STEPS)) - REST_STEPS);
    board.show(
      cells.slice(0, made).reduce((grid, { x, y }) => grid.press(room, x, y), start.clone()),
      room,
    );
    // Without motion the picture stands, and rings every press.
    board.setMarks(
      "solution",
      cells
        .slice(made, reducedMotion() ? undefined : made + 1)
        .map((cell) => ({ ...cell, shape: "ring", color: "#5fe3a1" })),
    );
  };
  const timer = setInterval(() => {
    if (!board.isConnected) clearInterval(timer);
    else if (!reducedMotion()) advance();
  }, STEP_MS);
  advance();
  return h(
    "figure",
    { class: "solution-show", "--shape": room.width / room.height },
    board,
    h("figcaption", {}, facts(title, presses(cells.length))),
  );
}

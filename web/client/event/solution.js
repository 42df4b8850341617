/** @import { Room } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, fill, h, reducedMotion, setText } from "../lib/dom.js";
import { facts, presses } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

const STEP_MS = 800;
/** The dark board and the start each stay for so many steps. */
const REST_STEPS = 2;

/**
 * A finished round's board, with its solution played out again and again. A teacher can pause it, and go step by step.
 * @param {Room} room
 */
export function playedSolution(room) {
  if (!room.board || !room.solution) return undefined;
  const [start, cells] = [Grid.fromRows(room.board), room.solution.map(([x, y]) => ({ x, y }))];
  const title = phrase(room.par_exact ? "replay.shortest" : "replay.solution");
  const board = new Board({ label: title });
  let made = 0;
  let rest = REST_STEPS;
  let paused = reducedMotion();
  const caption = h("figcaption");

  /** @param {number} count of presses */
  function show(count) {
    made = Math.max(0, Math.min(cells.length, count));
    board.show(
      cells.slice(0, made).reduce((grid, { x, y }) => grid.press(room, x, y), start.clone()),
      room,
    );
    // Where nothing moves, the first picture rings every press.
    const ringed = cells.slice(made, reducedMotion() && made === 0 ? undefined : made + 1);
    board.setMarks(
      "solution",
      ringed.map((cell) => ({ ...cell, shape: "ring", color: "#5fe3a1" })),
    );
    setText(caption, facts(title, paused && made > 0 ? `${made}/${cells.length}` : presses(cells.length)));
  }
  /** @param {boolean} on */
  function pause(on) {
    paused = on;
    const label = phrase(on ? "solution.play" : "solution.pause");
    fill(assign(toggle, { "aria-label": label, title: label }), icon(on ? "play" : "pause"));
  }
  /** @param {number} by */
  const step = (by) => () => {
    pause(true);
    show(made + by);
  };
  function advance() {
    if (rest-- > 0) return;
    show((made + 1) % (cells.length + 1));
    rest = made % cells.length === 0 ? REST_STEPS : 0;
  }
  const toggle = iconButton("pause", "", () => pause(!paused));
  const timer = setInterval(() => {
    if (!board.isConnected) clearInterval(timer);
    else if (!paused) advance();
  }, STEP_MS);
  pause(paused);
  show(0);
  const back = iconButton("back", phrase("solution.back"), step(-1));
  const on = iconButton("forward", phrase("solution.on"), step(1));
  const controls = h("div", { class: "row center" }, back, toggle, on);
  return h("figure", { class: "solution-show", "--shape": room.width / room.height }, board, controls, caption);
}

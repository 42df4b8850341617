/** @import { Analysis, Cell, Settings } from "../game/types.js" */

import { Board } from "../board/board.js";
import { boardFrame } from "../board/frame.js";
import { canBeRaced } from "../compete/ghost.js";
import { readPuzzle } from "../game/puzzle-link.js";
import { api, messageOf } from "../lib/api.js";
import { fill, h, setText, setTitle } from "../lib/dom.js";
import { boardTitle, count, parText, presses, RULES } from "../lib/format.js";
import { startRoom } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { play, playPress } from "../lib/sound.js";
import { button, copy } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { showProblem } from "../ui/problem.js";

/**
 * A puzzle that is all in its address, and is played without a room.
 * @param {HTMLElement} main
 * @param {string} code
 */
export default async function puzzle(main, code) {
  const found = readPuzzle(code + location.hash);
  if (!found) return showProblem(main, "This link holds no board", "It may have been cut short. Ask for it again.");
  const { rule, grid: start } = found;
  const title = boardTitle({ ...start, rule });
  setTitle(title);
  addEventListener("hashchange", () => location.reload());

  /** @type {Cell[]} */
  const made = [];
  let grid = start.clone();
  const verdict = h("p", { class: "muted" }, RULES[rule].summary);
  const status = h("p", { role: "status", class: "score" });
  const board = new Board({
    label: "Board",
    onPress: (cell) => {
      made.push(cell);
      grid.press(rule, cell.x, cell.y);
      render();
      if (board.locked) play("win");
      else playPress(cell);
    },
  });
  const render = () => {
    const lit = grid.litCount();
    board.show(grid, rule).locked = lit === 0;
    setText(
      status,
      lit ? `${presses(made.length)} · ${count(lit, "light")} on` : `Lights out in ${presses(made.length)}!`,
    );
  };
  const undo = () => {
    const last = made.pop();
    if (last) grid.press(rule, last.x, last.y);
    render();
  };
  const restart = async () => {
    if (made.length && !board.locked && !(await confirm("Restart?", "Your presses are lost.", "Restart"))) return;
    made.length = 0;
    grid = start.clone();
    render();
  };
  /** @param {Settings} settings */
  const open = (settings) => () => startRoom({ rule, board: start.rows(), ...settings });
  const rooms = h(
    "div",
    { class: "row center" },
    button("Play together", open({}), { icon: "people" }),
    canBeRaced(start) && button("Race on it", open({ mode: "race", seats: 8 }), { icon: "flag" }),
    button("Edit", open({ edit: true }), { icon: "pencil" }),
    button("Copy link", async () => copy(await linkTo(location.pathname + location.hash)), { icon: "link" }),
  );
  const tools = h(
    "div",
    { class: "row center" },
    status,
    button("Undo", undo, { icon: "undo", class: "small" }),
    button("Restart", restart, { icon: "restart", class: "small" }),
  );
  main.className = "puzzle";
  fill(main, h("div", {}, h("h1", {}, title), verdict), boardFrame(board).element, tools, rooms);
  render();

  try {
    /** @type {Analysis} */
    const analysis = await api("POST", "/boards/analyze", { body: { rule, board: start.rows() } });
    verdict.append(
      analysis.solvable ? ` Par ${parText(analysis)}.` : " This board cannot be solved; the editor shows why.",
    );
  } catch (error) {
    verdict.append(` Its par is not known. ${messageOf(error)}`);
  }
}

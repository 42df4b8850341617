/** @import { Analysis, Settings } from "../protocol/types.js" */

import { boardFrame } from "../board/frame.js";
import { canBeRaced } from "../compete/ghost.js";
import { puzzlePath, readPuzzle } from "../game/puzzle-link.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { boardTitle, parText, ruleSummary } from "../lib/format.js";
import { startRoom } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { Solo } from "../solo/solo.js";
import { button, copyLink } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { showProblem } from "../ui/problem.js";

/**
 * A puzzle that is all in its address, and is played without a room.
 * @param {HTMLElement} main
 * @param {string} code
 */
export default async function puzzle(main, code) {
  const found = readPuzzle(code + location.hash);
  if (!found) return showProblem(main, phrase("puzzle.none"), phrase("puzzle.none.about"));
  const { circuit, grid: start } = found;
  const { rule } = circuit;
  const title = boardTitle({ ...start, rule });
  setTitle(title);
  addEventListener("hashchange", () => location.reload());

  const solo = new Solo(circuit, start, { timed: true });
  const path = puzzlePath(circuit, start);
  solo.keepThroughReload(path);
  const verdict = h("p", { class: "muted" }, ruleSummary(rule));
  const restart = async () => {
    if (
      solo.made.length &&
      !solo.cleared &&
      !(await confirm(phrase("puzzle.restart.ask"), phrase("puzzle.restart.cost"), phrase("menu.restart.verb")))
    )
      return;
    solo.restart();
  };
  /** @param {Settings} settings */
  const open = (settings) => () => startRoom({ ...circuit, board: start.rows(), ...settings });
  const rooms = h(
    "div",
    { class: "row center" },
    button(phrase("puzzle.together"), open({}), { icon: "people" }),
    canBeRaced(start) && button(phrase("editor.race"), open({ mode: "race", seats: 8 }), { icon: "flag" }),
    button(phrase("puzzle.edit"), open({ edit: true }), { icon: "pencil" }),
    button(phrase("copy.link"), () => copyLink(path), { icon: "link" }),
  );
  const tools = h(
    "div",
    { class: "row center" },
    solo.status,
    button(phrase("tool.undo"), () => solo.undo(), { icon: "undo", class: "small" }),
    button(phrase("menu.restart.verb"), restart, { icon: "restart", class: "small" }),
  );
  main.className = "puzzle";
  fill(main, h("div", {}, h("h1", {}, title), verdict), boardFrame(solo.board).element, tools, rooms);

  try {
    /** @type {Analysis} */
    const analysis = await api("POST", "/boards/analyze", { body: { ...circuit, board: start.rows() } });
    const par = analysis.solvable ? phrase("puzzle.par", { par: parText(analysis) }) : phrase("puzzle.unsolvable");
    verdict.append(` ${par}`);
  } catch {
    verdict.append(` ${phrase("puzzle.noPar")}`);
  }
}

/** @import { Board } from "../board/board.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Analysis } from "../game/types.js" */
/** @import { Way } from "../ui/settings.js" */

import { ApiError, api, messageOf } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { cellName, count, parText } from "../lib/format.js";
import { MODES } from "../modes/modes.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { WAYS } from "../ui/settings.js";
import { copyBoardLink, drawBoard } from "./actions.js";
import { offerImports } from "./import.js";

const RETRY_MS = 1500;
const MAX_NAMED_CELLS = 3;

/**
 * The editor's tools, and its verdict on the board.
 * @param {Session} session
 * @param {Board} board
 */
export function editor(session, board) {
  /** @type {Analysis | undefined} Of the board as it is shown. */
  let analysis;
  let judged = { grid: board.grid, rule: "" };
  let asking = false;
  let proving = false;
  const editing = () => session.mirror?.room.phase === "editing" && session.mirror.isHost;

  /** @param {"fill" | "clear"} op */
  const overwrite = (op) => async () => {
    const drawn = board.grid.cells.includes(0) && board.grid.cells.includes(1);
    const verb = op === "fill" ? "Fill" : "Clear";
    if (drawn && !(await confirm(`${verb} the board?`, "The drawing is lost.", verb))) return;
    await session.request({ t: "edit", op });
  };
  /** @param {Way} way */
  const start = (way) => async () => {
    const { mode, seats: usual } = WAYS[way];
    const [room, drawing] = [session.mirror?.room, board.grid];
    if (room && room.mode !== mode) {
      const seats = MODES[mode].round.sharedBoard ? undefined : Math.max(usual, room.players.length);
      await session.request({ t: "configure", settings: { mode, seats, edit: true, board: drawing.rows() } });
    }
    await session.request({ t: "start" });
  };
  const repair = () => {
    const mended = board.grid.clone();
    for (const [x, y] of analysis?.repair ?? []) mended.press("single", x, y);
    return drawBoard(session, mended);
  };
  const toggleProof = () => {
    proving = !proving;
    explain();
  };

  const verdict = h("p", { role: "status", class: "verdict" });
  const fix = button("Make it solvable", repair, { class: "primary", icon: "check", hidden: true });
  const why = button("Show why", toggleProof, { icon: "help", hidden: true });
  const playIt = button("Play it", start("together"), { class: "primary", icon: "play", hidden: true });
  const raceIt = button("Race on it", start("race"), { icon: "flag", hidden: true });
  const copyLink = () => session.mirror && copyBoardLink(session.mirror);
  const share = button("Link", copyLink, { icon: "link", "aria-label": "Copy a link to this board", hidden: true });
  const tools = h(
    "div",
    { class: "row center" },
    button("Fill", overwrite("fill"), { class: "small" }),
    button("Clear", overwrite("clear"), { class: "small" }),
    button("Invert", () => session.request({ t: "edit", op: "invert" }), { class: "small" }),
    button("Import", offerImports(session, editing), { class: "small", icon: "upload" }),
  );
  const onward = h("div", { class: "row center" }, fix, why, playIt, raceIt, share);
  const element = h("div", { class: "editor" }, tools, verdict, onward);

  /**
   * @param {Analysis} known
   * @param {Mark[]} marks
   */
  function sentence(known, marks) {
    if (known.dark) return editing() ? "Turn on some lights, or paste a board." : "The host is drawing a board.";
    if (known.solvable) return `Solvable. Par ${parText(known)}.`;
    if (proving) {
      const lit = marks.filter(({ x, y }) => board.grid.isLit(x, y)).length;
      return `Every press flips an even number of the ${marks.length} dotted lights. An odd number (${lit}) is on, so some always will be.`;
    }
    const named = marks.length <= MAX_NAMED_CELLS ? `: ${marks.map(cellName).join("; ")}` : "";
    return `Not solvable, unless you flip the ${count(marks.length, "ringed light")}${named}.`;
  }

  function explain() {
    const cells = (proving ? analysis?.proof : analysis?.repair) ?? [];
    /** @type {Mark[]} */
    const marks = cells.map(([x, y]) => (proving ? { x, y, shape: "dot" } : { x, y, shape: "ring", color: "#ff6b7a" }));
    board.setMarks("verdict", element.hidden ? [] : marks);
    if (!analysis) return;
    const stuck = !analysis.solvable;
    why.hidden = !stuck;
    why.ariaPressed = String(proving);
    fix.hidden = !stuck || !editing();
    playIt.hidden = stuck || !editing();
    raceIt.hidden = playIt.hidden || Math.max(board.grid.width, board.grid.height) > MODES.race.setup.maxSide;
    playIt.disabled = raceIt.disabled = share.disabled = analysis.dark;
    share.hidden = stuck;
    verdict.className = `verdict ${analysis.dark ? "muted" : stuck ? "error" : "good"}`;
    setText(verdict, sentence(analysis, marks));
  }

  /** Asks about one board at a time. The next render asks about whatever was drawn meanwhile. */
  async function judge() {
    const rule = session.mirror?.room.rule ?? "";
    if (judged.grid === board.grid && judged.rule === rule) return;
    analysis = undefined;
    explain();
    if (asking) return;
    asking = true;
    const { grid } = board;
    try {
      /** @type {Analysis} */
      const answer = await api("POST", "/boards/analyze", { body: { rule, board: grid.rows() } });
      judged = { grid, rule };
      if (grid === board.grid) analysis = answer;
    } catch (error) {
      verdict.className = "verdict error";
      setText(verdict, messageOf(error));
      if (error instanceof ApiError && error.status === 400) judged = { grid, rule };
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    asking = false;
    explain();
  }

  /** @param {Mirror} mirror */
  function render({ room, isHost }) {
    const changed = element.hidden !== (room.phase !== "editing") || tools.hidden === isHost;
    element.hidden = room.phase !== "editing";
    tools.hidden = !isHost;
    if (changed) explain();
    if (!element.hidden) judge();
  }

  return { element, render };
}

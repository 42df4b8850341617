/** @import { Board } from "../board/board.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Analysis } from "../game/types.js" */
/** @import { Way } from "../ui/settings.js" */

import { puzzlePath } from "../game/puzzle-link.js";
import { ApiError, api, messageOf } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { cellName, parText } from "../lib/format.js";
import { pause } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { button, copyLink } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { WAYS } from "../ui/settings.js";
import { shield } from "../ui/shield.js";
import { drawBoard } from "./actions.js";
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
    if (drawn && !(await confirm(phrase(`editor.${op}.ask`), phrase("editor.lost"), phrase(`editor.${op}`)))) return;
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
  const fix = button(phrase("editor.repair"), repair, { class: "primary", icon: "check", hidden: true });
  const why = button(phrase("editor.why"), toggleProof, { icon: "help", hidden: true });
  const playIt = button(phrase("editor.play"), start("together"), { class: "primary", icon: "play", hidden: true });
  const raceIt = button(phrase("editor.race"), start("race"), { icon: "flag", hidden: true });
  const copyDrawing = () => session.mirror && copyLink(puzzlePath(session.mirror.room.rule, board.grid));
  const share = button(phrase("editor.link"), copyDrawing, {
    icon: "link",
    "aria-label": phrase("menu.boardLink"),
    hidden: true,
  });
  const tools = h(
    "div",
    { class: "row center" },
    button(phrase("editor.fill"), overwrite("fill"), { class: "small" }),
    button(phrase("editor.clear"), overwrite("clear"), { class: "small" }),
    button(phrase("editor.invert"), () => session.request({ t: "edit", op: "invert" }), { class: "small" }),
    button(phrase("editor.import"), offerImports(session, editing), { class: "small" }),
  );
  const onward = h("div", { class: "row center" }, fix, why, playIt, raceIt, share);
  const element = h("div", { class: "editor" }, tools, verdict, onward);

  /**
   * @param {Analysis} known
   * @param {Mark[]} marks
   */
  function sentence(known, marks) {
    if (known.dark) return editing() ? phrase("editor.empty") : phrase("editor.hostDraws");
    if (known.solvable) return phrase("editor.solvable", { par: parText(known) });
    if (proving) {
      const lit = marks.filter(({ x, y }) => board.grid.isLit(x, y)).length;
      return phrase("editor.proof", { dotted: marks.length, lit });
    }
    const named = marks.length <= MAX_NAMED_CELLS ? `: ${marks.map(cellName).join("; ")}` : "";
    return phrase("editor.unsolvable", { n: marks.length, named });
  }

  function explain() {
    const cells = (proving ? analysis?.proof : analysis?.repair) ?? [];
    /** @type {Mark[]} */
    const marks = cells.map(([x, y]) => (proving ? { x, y, shape: "dot" } : { x, y, shape: "ring", color: "#ff6b7a" }));
    board.setMarks("verdict", element.hidden ? [] : marks);
    for (const each of [fix, why, playIt, raceIt, share]) each.disabled = !analysis;
    if (!analysis) return;
    const offered = [fix, playIt].map(({ hidden }) => hidden).join();
    const stuck = !analysis.solvable;
    why.hidden = !stuck;
    why.ariaPressed = String(proving);
    fix.hidden = !stuck || !editing();
    playIt.hidden = stuck || !editing();
    raceIt.hidden = playIt.hidden || Math.max(board.grid.width, board.grid.height) > MODES.race.setup.maxSide;
    playIt.disabled = raceIt.disabled = share.disabled = analysis.dark;
    share.hidden = stuck;
    if (offered !== [fix, playIt].map(({ hidden }) => hidden).join()) shield(onward);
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
    verdict.className = "verdict muted";
    setText(verdict, phrase("editor.checking"));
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
      await pause(RETRY_MS);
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

/** @import { Playfield } from "../room/playfield.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Analysis, Room } from "../protocol/types.js" */
/** @import { Way } from "../modes/modes.js" */

import { canBeRaced } from "../compete/ghost.js";
import { isWirable, MAX_WIRED_SIDE } from "../game/circuit.js";
import { puzzlePath } from "../game/puzzle-link.js";
import { ApiError, api, messageOf, Problem } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { cellName, parText } from "../lib/format.js";
import { pause } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { drawBoard } from "../room/actions.js";
import { WAYS } from "../rules/settings.js";
import { button, copyLink } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { shield } from "../ui/shield.js";
import { Brush } from "./brush.js";
import { offerImports } from "./import.js";

const RETRY_MS = 1500;
const MAX_NAMED_CELLS = 3;

/**
 * The editor's tools, and its verdict on the board.
 * @param {Session} session
 * @param {Playfield} playfield
 */
export function editor(session, playfield) {
  const { board } = playfield;
  const brush = new Brush(session, playfield);
  /** @type {Analysis | undefined} Of the board as it is shown. */
  let analysis;
  let judged = { grid: board.grid, rule: "" };
  let asking = false;
  let proving = false;
  const editing = () => session.mirror?.room.phase === "editing" && session.mirror.isHost;

  /** @param {"fill" | "clear"} op */
  const overwrite = (op) => async () => {
    const mixed = board.grid.cells.includes(0) && board.grid.cells.includes(1);
    if (mixed && !(await confirm(phrase(`editor.${op}.ask`), phrase("editor.lost"), phrase(`editor.${op}`)))) return;
    await edit(op);
  };
  /** @param {"fill" | "clear" | "invert"} op */
  const edit = (op) => brush.saved.then(() => session.request({ t: "edit", op }));
  /** @param {Way} way */
  const start = (way) => async () => {
    const { mode, seats: usual } = WAYS[way];
    await brush.saved;
    const [room, drawing] = [session.mirror?.room, board.grid];
    if (room && room.mode !== mode) {
      const seats = MODES[mode].round.sharedBoard ? undefined : Math.max(usual, room.players.length);
      await session.request({ t: "configure", settings: { mode, seats, edit: true } });
      await drawBoard(session, drawing, room.wiring);
    }
    await session.request({ t: "start" });
  };
  const repair = async () => {
    await brush.saved;
    const mended = board.grid.clone();
    for (const [x, y] of analysis?.repair ?? []) mended.press("single", x, y);
    return drawBoard(session, mended, board.circuit.wiring);
  };
  const toggleProof = () => {
    proving = !proving;
    explain();
  };

  /** @param {Mirror} mirror whose room may not have the newest wiring yet */
  const drawn = ({ room }) => {
    const { wiring } = board.circuit;
    return wiring ? { rule: /** @type {const} */ ("wired"), wiring } : { rule: room.rule, district: room.district };
  };
  /** @param {Brush["tool"]} tool */
  const take = (tool) => async () => {
    const { room } = session.mirror ?? {};
    if (room && tool !== "lights" && !(await mayWire(room))) return;
    brush.tool = tool;
  };
  const TOOLS = /** @type {const} */ (["lights", "holes", "wires"]);
  const brushes = TOOLS.map((tool) => button(phrase(`editor.tool.${tool}`), take(tool), { class: "small" }));

  const verdict = h("p", { role: "status", class: "verdict" });
  const fix = button(phrase("editor.repair"), repair, { class: "primary", icon: "check", hidden: true });
  const why = button(phrase("editor.why"), toggleProof, { icon: "help", hidden: true });
  const playIt = button(phrase("editor.play"), start("together"), { class: "primary", icon: "play", hidden: true });
  const raceIt = button(phrase("editor.race"), start("race"), { icon: "flag", hidden: true });
  const copyDrawing = () => session.mirror && copyLink(puzzlePath(drawn(session.mirror), board.grid));
  const share = button(phrase("editor.link"), copyDrawing, {
    icon: "link",
    "aria-label": phrase("menu.boardLink"),
    hidden: true,
  });
  const whole = h(
    "div",
    { class: "row center" },
    button(phrase("editor.fill"), overwrite("fill"), { class: "small" }),
    button(phrase("editor.clear"), overwrite("clear"), { class: "small" }),
    button(phrase("editor.invert"), () => edit("invert"), { class: "small" }),
    button(phrase("editor.import"), offerImports(session, editing), { class: "small" }),
  );
  const tools = h(
    "div",
    { class: "row center tools" },
    h("div", { class: "row brushes", role: "group", "aria-label": phrase("editor.tools") }, brushes),
    whole,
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
    raceIt.hidden = playIt.hidden || !canBeRaced({ ...board.grid, ...board.circuit });
    playIt.disabled = analysis.dark;
    raceIt.disabled = analysis.dark;
    share.disabled = analysis.dark;
    share.hidden = stuck || Boolean(board.circuit.district);
    if (offered !== [fix, playIt].map(({ hidden }) => hidden).join()) shield(onward);
    verdict.className = `verdict ${analysis.dark ? "muted" : stuck ? "error" : "good"}`;
    setText(verdict, sentence(analysis, marks));
  }

  /** Asks about one board at a time. The next render asks about whatever was drawn meanwhile. */
  async function judge(/** @type {Mirror} */ mirror) {
    const circuit = drawn(mirror);
    const { rule } = circuit;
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
      const answer = await api("POST", "/boards/analyze", { body: { ...circuit, board: grid.rows() } });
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
  function render(mirror) {
    const { room, isHost } = mirror;
    playfield.brush = editing() ? brush : undefined;
    if (element.hidden || (!room.wiring && !fitsWiring(room))) brush.tool = "lights";
    for (const [index, tool] of TOOLS.entries()) brushes[index].ariaPressed = String(brush.tool === tool);
    const changed = element.hidden !== (room.phase !== "editing") || tools.hidden === isHost;
    element.hidden = room.phase !== "editing";
    tools.hidden = !isHost;
    if (changed) explain();
    // The playfield may have yet to show the room's board.
    if (!element.hidden && board.grid.width === room.width && board.grid.height === room.height) judge(mirror);
  }

  return { element, render };
}

/** @param {Room} room */
const fitsWiring = ({ width, height, district }) => !district && Math.max(width, height) <= MAX_WIRED_SIDE;

/**
 * Whether holes and wires may be drawn. Some rules do not fit into a wiring, so the host is asked first.
 * @param {Room} room
 */
async function mayWire(room) {
  if (!fitsWiring(room)) throw new Problem(phrase("editor.tooLarge", { max: MAX_WIRED_SIDE }));
  if (isWirable(room.rule)) return true;
  return confirm(phrase("editor.rewire.ask"), phrase("editor.rewire.cost"), phrase("editor.rewire.verb"));
}

/** @import { Playfield } from "../room/playfield.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Analysis, Room } from "../protocol/types.js" */
/** @import { Way } from "../modes/modes.js" */

import { canBeRaced } from "../compete/ghost.js";
import { isWirable, MAX_WIRED_SIDE } from "../game/circuit.js";
import { Grid } from "../game/grid.js";
import { puzzlePath } from "../game/puzzle-link.js";
import { inverted } from "../game/sketch.js";
import { ApiError, api, messageOf, Problem } from "../lib/api.js";
import { h, rescueFocus } from "../lib/dom.js";
import { cellName, parText } from "../lib/format.js";
import { isUndoKey } from "../lib/keys.js";
import { pause, rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { WAYS } from "../rules/settings.js";
import { button, copyLink, iconButton } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { shield } from "../ui/shield.js";
import { Brush } from "./brush.js";
import { Drawing } from "./drawing.js";
import { offerImports } from "./import.js";

const RETRY_MS = 1500;
const MAX_NAMED_CELLS = 3;
const MAX_SPOKEN_CELLS = 100;

/**
 * The editor's tools, and its verdict on the board.
 * @param {Session} session
 * @param {Playfield} playfield
 */
export function editor(session, playfield) {
  const { board } = playfield;
  const drawing = new Drawing(session, playfield);
  const brush = new Brush(drawing);
  /** @type {Analysis | undefined} Of the board as it is shown. */
  let analysis;
  let judged = { grid: board.grid, rule: "" };
  let asking = false;
  let proving = false;
  const editing = () => session.mirror?.room.phase === "editing" && session.mirror.isHost;

  /** @param {(grid: Grid, wiring?: number[]) => Grid} change */
  const redraw = (change) => () => {
    const { sketch } = drawing;
    drawing.replace({ ...sketch, grid: change(sketch.grid, sketch.wiring) });
  };
  const blank = (/** @type {Grid} */ { width, height }) => new Grid(width, height);
  const repair = redraw((grid) =>
    (analysis?.repair ?? []).reduce((each, [x, y]) => each.press("single", x, y), grid.clone()),
  );
  /** @param {Way} way */
  const start = (way) => async () => {
    const { mode, seats: usual } = WAYS[way];
    await drawing.saved;
    const room = session.mirror?.room;
    if (room && room.mode !== mode) {
      const seats = MODES[mode].round.sharedBoard ? undefined : Math.max(usual, room.players.length);
      await session.request({ t: "configure", settings: { mode, seats, edit: true } });
    }
    await session.request({ t: "start" });
  };
  const toggleProof = () => {
    proving = !proving;
    explain();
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
  /** Whether the button that had the focus is about to give way to Play it. */
  let repairing = false;
  fix.addEventListener("click", () => {
    repairing = true;
  });
  const why = button(phrase("editor.why"), toggleProof, { icon: "help", hidden: true });
  const playIt = button(phrase("editor.play"), start("together"), { class: "primary", icon: "play", hidden: true });
  const raceIt = button(phrase("editor.race"), start("race"), { icon: "flag", hidden: true });
  const copyDrawing = () => copyLink(puzzlePath(drawing.sketch, board.grid));
  const share = button(phrase("editor.link"), copyDrawing, {
    icon: "link",
    "aria-label": phrase("menu.boardLink"),
    hidden: true,
  });
  const undo = iconButton("undo", phrase("tool.undo"), () => drawing.undo(), { class: "small square" });
  board.addEventListener("keydown", (event) => editing() && isUndoKey(event) && drawing.undo());
  const whole = h(
    "div",
    { class: "row center" },
    button(
      phrase("editor.fill"),
      redraw((grid, wiring) => inverted(blank(grid), wiring)),
      { class: "small" },
    ),
    button(phrase("editor.clear"), redraw(blank), { class: "small" }),
    button(phrase("editor.invert"), redraw(inverted), { class: "small" }),
    button(phrase("editor.import"), offerImports(drawing, editing), { class: "small" }),
  );
  const tools = h(
    "div",
    { class: "row center tools" },
    h("div", { class: "row brushes", role: "group", "aria-label": phrase("editor.tools") }, brushes),
    undo,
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
    if (repairing) rescueFocus(playIt);
    repairing = false;
    verdict.className = `verdict ${analysis.dark ? "muted" : stuck ? "error" : "good"}`;
    const said = sentence(analysis, marks);
    const listed = marks.length > MAX_NAMED_CELLS || proving ? marks : [];
    rebuild(verdict, [said, listed], () => [said, spoken(listed)]);
  }

  /** Asks about one board at a time. The next render asks about whatever was drawn meanwhile. */
  async function judge() {
    const { grid, ...circuit } = drawing.sketch;
    const { rule } = circuit;
    if (judged.grid === board.grid && judged.rule === rule) return;
    analysis = undefined;
    explain();
    if (asking) return;
    verdict.className = "verdict muted";
    rebuild(verdict, ["checking"], () => phrase("editor.checking"));
    asking = true;
    const shown = board.grid;
    try {
      /** @type {Analysis} */
      const answer = await api("POST", "/boards/analyze", { body: { ...circuit, board: grid.rows() } });
      judged = { grid: shown, rule };
      if (shown === board.grid) analysis = answer;
    } catch (error) {
      verdict.className = "verdict error";
      rebuild(verdict, [messageOf(error)], () => messageOf(error));
      if (error instanceof ApiError && error.status === 400) judged = { grid: shown, rule };
      await pause(RETRY_MS);
    }
    asking = false;
    explain();
  }

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, isHost } = mirror;
    playfield.useBrush(editing() ? brush : undefined);
    if (!editing()) drawing.forgetSteps();
    undo.ariaDisabled = String(!drawing.canUndo);
    if (element.hidden || (!room.wiring && !fitsWiring(room))) brush.tool = "lights";
    for (const [index, tool] of TOOLS.entries()) brushes[index].ariaPressed = String(brush.tool === tool);
    const changed = element.hidden !== (room.phase !== "editing") || tools.hidden === isHost;
    element.hidden = room.phase !== "editing";
    tools.hidden = !isHost;
    if (changed) explain();
    if (!element.hidden) judge();
  }

  return { element, render };
}

/** @param {Mark[]} marks are named to someone who cannot see them */
function spoken(marks) {
  const cells = marks.slice(0, MAX_SPOKEN_CELLS).map(cellName);
  if (marks.length > cells.length) cells.push(phrase("unit.others", { n: marks.length - cells.length }));
  return marks.length > 0 && h("span", { class: "visually-hidden" }, ` ${cells.join("; ")}.`);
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

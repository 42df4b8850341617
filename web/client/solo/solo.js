/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Cell } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { showHint } from "../board/hint.js";
import { shortestFrom } from "../game/shortest.js";
import { carry, takeCarried } from "../lib/carry.js";
import { h, setText } from "../lib/dom.js";
import { clock, facts, lightsOn, presses } from "../lib/format.js";
import { tellParentOfWin } from "../lib/frame.js";
import { isUndoKey } from "../lib/keys.js";
import { play, playPress } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { Stopwatch } from "./stopwatch.js";

/** @typedef {{ made: Cell[], ms: number, assisted: boolean }} SoloState */

/** A board that one person plays in this page alone, with no room. */
export class Solo {
  /** @type {Cell[]} The presses so far. An undo takes one off. */
  made = [];
  /** Whether a hint was taken since the last restart. */
  assisted = false;
  status = h("p", { role: "status", class: "score" });
  board = new Board({ label: phrase("board.label"), onPress: (cell) => this.#press(cell) });
  #stopwatch = new Stopwatch();
  #circuit;
  #start;
  #onChange;
  #timed;

  /**
   * @param {Circuit} circuit
   * @param {Grid} start
   * @param {{ onChange?: () => void, timed?: boolean }} [options] `onChange` is called after each press, undo, hint
   *   and restart. A `timed` board gives its time at the win
   */
  constructor(circuit, start, { onChange, timed = false } = {}) {
    this.#circuit = circuit;
    this.#start = start;
    this.#onChange = onChange;
    this.#timed = timed;
    this.board.addEventListener("keydown", (event) => isUndoKey(event) && this.undo());
    this.#render();
  }

  get cleared() {
    return this.board.locked;
  }

  /** The time spent since the start or the last restart, up to the win. */
  get ms() {
    return this.#stopwatch.ms;
  }

  /** @returns {SoloState} */
  get state() {
    return { made: this.made, ms: this.ms, assisted: this.assisted };
  }

  /** @param {SoloState} state is gone on from */
  resume({ made, ms, assisted }) {
    this.assisted = assisted;
    this.#stopwatch.set(ms, false);
    this.#replay(made);
  }

  undo() {
    this.#replay(this.made.slice(0, -1));
  }

  restart() {
    this.resume({ made: [], ms: 0, assisted: false });
  }

  /** @param {string} path the board's, at which this tab goes on from where it left off */
  keepThroughReload(path) {
    const { ms, assisted } = takeCarried("attempt", path) ?? this.state;
    this.resume({ made: takeCarried("presses", path) ?? [], ms, assisted });
    addEventListener("pagehide", () => {
      carry("presses", path, this.made);
      carry("attempt", path, { ms: this.ms, assisted: this.assisted });
    });
  }

  /**
   * The presses of a way to a dark board, in the order in which the lessons would make them.
   * @param {number[]} solution of the start board, as cells' numbers
   * @param {number[][]} [quiet] its quiet patterns, with which the way is a shortest one
   */
  wayOut(solution, quiet = []) {
    const { width } = this.#start;
    const owed = shortestFrom(
      solution,
      quiet,
      this.made.map(({ x, y }) => y * width + x),
    );
    const cells = owed.map((cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
    return this.#circuit.rule === "rect" ? cells.reverse() : cells;
  }

  /** Costs the third star. */
  noteHelp() {
    this.assisted = true;
    this.#onChange?.();
  }

  /**
   * Rings one press of a way to a dark board.
   * @param {number[]} solution of the start board, as cells' numbers
   * @param {number[][]} [quiet] its quiet patterns, with which the way is a shortest one
   */
  hint(solution, quiet) {
    const way = this.wayOut(solution, quiet);
    if (way.length === 0) return;
    this.noteHelp();
    showHint(this.board, way[0], way.length, Boolean(quiet));
  }

  /** @param {Cell[]} made */
  #replay(made) {
    this.made = made;
    this.#render();
    this.#onChange?.();
  }

  /** @param {Cell} cell */
  #press(cell) {
    this.#replay([...this.made, cell]);
    if (!this.cleared) return playPress(cell);
    play("win");
    this.board.celebrate(cell);
    tellParentOfWin(this.made.length, this.ms);
  }

  #render() {
    const grid = this.made.reduce((each, { x, y }) => each.press(this.#circuit, x, y), this.#start.clone());
    const [lit, n] = [grid.litCount(), this.made.length];
    this.board.show(grid, this.#circuit).locked = lit === 0;
    this.board.setMarks("hint", []);
    this.#stopwatch.set(this.ms, lit > 0);
    const outcome = facts(phrase("solo.cleared", { n }), this.#timed && n > 0 && clock(this.ms, true));
    setText(this.status, lit ? facts(presses(n), lightsOn(lit)) : outcome);
  }
}

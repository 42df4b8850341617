/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Cell } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { showHint } from "../board/hint.js";
import { shortestFrom } from "../game/shortest.js";
import { carry, takeCarried } from "../lib/carry.js";
import { h, setText } from "../lib/dom.js";
import { clock, facts, lightsOn, presses } from "../lib/format.js";
import { isUndoKey } from "../lib/keys.js";
import { play, playPress } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { Stopwatch } from "./stopwatch.js";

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
   * @param {{ onChange?: () => void, timed?: boolean }} [options] `onChange` is called after each press, undo and
   *   restart. A `timed` board gives its time at the win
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

  undo() {
    this.#replay(this.made.slice(0, -1));
  }

  restart() {
    this.assisted = false;
    this.#stopwatch.set(0, true);
    this.#replay([]);
  }

  /**
   * Goes on from where this tab left the board, and sees that the next load can too.
   * @param {string} path the board's
   * @param {{ cleared?: boolean }} [kept] whether a cleared board stays so
   */
  keepThroughReload(path, { cleared = true } = {}) {
    /** @type {{ ms: number, assisted: boolean }} */
    const { ms, assisted } = takeCarried("attempt", path) ?? { ms: 0, assisted: false };
    this.assisted = assisted;
    this.#stopwatch.set(ms, false);
    this.#replay(takeCarried("presses", path) ?? []);
    addEventListener("pagehide", () => {
      if (this.cleared && !cleared) return;
      carry("presses", path, this.made);
      carry("attempt", path, { ms: this.ms, assisted: this.assisted });
    });
  }

  /**
   * Rings one press of a way to a dark board.
   * @param {number[]} solution of the start board, as cells' numbers
   * @param {number[][]} [quiet] its quiet patterns, with which the way is a shortest one
   */
  hint(solution, quiet) {
    const { width } = this.#start;
    const owed = shortestFrom(
      solution,
      quiet ?? [],
      this.made.map(({ x, y }) => y * width + x),
    );
    // The lessons teach rectangles from the bottom up, and all else from the top down.
    const cell = owed.at(this.#circuit.rule === "rect" ? -1 : 0);
    if (cell === undefined) return;
    this.assisted = true;
    showHint(this.board, { x: cell % width, y: Math.floor(cell / width) }, owed.length, Boolean(quiet));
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

/** @import { Cell } from "../protocol/types.js" */
/** @import { Lesson } from "./lessons.js" */
import { Grid } from "../game/grid.js";
import { cellName } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { bottomRow, chasePress, TOP_PRESSES } from "./chase.js";

/** One go at a lesson's board, with advice that leads to a dark board whatever the learner has pressed. */
export class Attempt {
  presses = 0;
  /** The bottom row whose presses in the top row are being made, or "". */
  lookedUp = "";
  #lesson;
  /** @type {Cell[]} Presses that are known to be needed: in a chase, those in the top row. */
  #owed;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    const dealt = lesson.deal();
    const dark = new Grid(lesson.side, lesson.side);
    this.grid = dealt.reduce((grid, { x, y }) => grid.press(lesson.rule, x, y), dark);
    this.#lesson = lesson;
    this.#owed = lesson.chase ? [] : dealt;
    this.#lookUp();
  }

  get cleared() {
    return this.grid.litCount() === 0;
  }

  /** @param {Cell} cell */
  press({ x, y }) {
    this.grid.press(this.#lesson.rule, x, y);
    this.presses++;
    const rest = this.#owed.filter((cell) => cell.x !== x || cell.y !== y);
    if (rest.length < this.#owed.length) this.#owed = rest;
    else this.#owed = this.#lesson.chase ? [] : [{ x, y }, ...rest];
    this.#lookUp();
  }

  /** @returns {{ cell: Cell, text: string } | undefined} the next press and its reason, until the board is dark */
  advice() {
    const cell = this.#owed[0] ?? chasePress(this.grid);
    if (this.cleared || !cell) return undefined;
    if (!this.#lesson.chase) return { cell, text: phrase("learn.press", { cell: cellName(cell) }) };
    if (this.lookedUp) return { cell, text: phrase("learn.top", { column: cell.x + 1 }) };
    return { cell, text: phrase("learn.under", { row: cell.y, cell: cellName(cell) }) };
  }

  #lookUp() {
    if (!this.#lesson.chase || this.#owed.length) return;
    this.lookedUp = chasePress(this.grid) ? "" : bottomRow(this.grid);
    this.#owed = (TOP_PRESSES.get(this.lookedUp) ?? []).map((x) => ({ x, y: 0 }));
  }
}

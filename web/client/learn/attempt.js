/** @import { Cell } from "../protocol/types.js" */
/** @import { Lesson } from "./lessons.js" */
import { Chaser } from "../game/chase.js";
import { Grid } from "../game/grid.js";
import { chaseAdviser, plainAdvice } from "../game/trick.js";

/** One go at a lesson's board, with advice that leads to a dark board whatever the learner has pressed. */
export class Attempt {
  presses = 0;
  #lesson;
  #chaser = new Chaser();
  /** @type {Cell[]} The presses that would clear the board. */
  #owed;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    this.#owed = lesson.deal();
    this.grid = this.#owed.reduce(
      (grid, { x, y }) => grid.press(lesson.rule, x, y),
      new Grid(lesson.side, lesson.side),
    );
    this.#followChase();
  }

  get cleared() {
    return this.grid.litCount() === 0;
  }

  /** The bottom row whose presses in the top row are being made, or "". */
  get lookedUp() {
    return this.#chaser.lookedUp;
  }

  /** @param {Cell} cell */
  press({ x, y }) {
    this.grid.press(this.#lesson.rule, x, y);
    this.presses++;
    const rest = this.#owed.filter((cell) => cell.x !== x || cell.y !== y);
    this.#owed = rest.length < this.#owed.length ? rest : [{ x, y }, ...rest];
    this.#followChase();
  }

  /** The next press and its reason, until the board is dark. */
  advice() {
    if (this.cleared) return undefined;
    return this.#lesson.chase ? chaseAdviser(this.#chaser)(this.grid) : plainAdvice(this.#owed[0]);
  }

  #followChase() {
    if (this.#lesson.chase) this.#chaser.next(this.grid);
  }
}

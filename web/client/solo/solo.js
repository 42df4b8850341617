/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Cell } from "../game/types.js" */
import { Board } from "../board/board.js";
import { showHint } from "../board/hint.js";
import { h, setText } from "../lib/dom.js";
import { facts, lightsOn, presses } from "../lib/format.js";
import { isUndoKey } from "../lib/keys.js";
import { play, playPress } from "../lib/sound.js";
import { phrase } from "../lib/words.js";

/** A board that one person plays in this page alone, with no room. */
export class Solo {
  /** @type {Cell[]} The presses so far. An undo takes one off. */
  made = [];
  status = h("p", { role: "status", class: "score" });
  board = new Board({ label: phrase("board.label"), onPress: (cell) => this.#press(cell) });
  #circuit;
  #start;
  #onChange;

  /**
   * @param {Circuit} circuit
   * @param {Grid} start
   * @param {() => void} [onChange] called after each press, undo and restart
   */
  constructor(circuit, start, onChange) {
    this.#circuit = circuit;
    this.#start = start;
    this.#onChange = onChange;
    this.board.addEventListener("keydown", (event) => isUndoKey(event) && this.undo());
    this.#render();
  }

  get cleared() {
    return this.board.locked;
  }

  /** @param {Cell[]} made */
  replay(made) {
    this.made = made;
    this.#render();
    this.#onChange?.();
  }

  undo() {
    this.replay(this.made.slice(0, -1));
  }

  /**
   * Rings one press that leads to a dark board.
   * @param {Cell[]} solution of the start board. Presses commute, so those made since are simply added to it
   */
  hint(solution) {
    const owed = oddOnes([...solution, ...this.made]);
    if (owed.length > 0) showHint(this.board, owed[0], owed.length, false);
  }

  /** @param {Cell} cell */
  #press(cell) {
    this.replay([...this.made, cell]);
    if (!this.cleared) return playPress(cell);
    play("win");
    this.board.celebrate(cell);
  }

  #render() {
    const grid = this.made.reduce((each, { x, y }) => each.press(this.#circuit, x, y), this.#start.clone());
    const [lit, n] = [grid.litCount(), this.made.length];
    this.board.show(grid, this.#circuit).locked = lit === 0;
    this.board.setMarks("hint", []);
    setText(this.status, lit ? facts(presses(n), lightsOn(lit)) : phrase("solo.cleared", { n }));
  }
}

/** @param {Cell[]} cells of which those that come an even number of times cancel out */
function oddOnes(cells) {
  /** @type {Map<string, Cell>} */
  const odd = new Map();
  for (const cell of cells) if (!odd.delete(`${cell.x} ${cell.y}`)) odd.set(`${cell.x} ${cell.y}`, cell);
  return [...odd.values()];
}

/** @import { Session } from "../game/session.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Playfield } from "../room/playfield.js" */
/** @import { Sketch } from "../game/sketch.js" */

import { isHole } from "../game/circuit.js";
import { wired, withHole, withLight, withPattern } from "../game/sketch.js";
import { messageOf } from "../lib/api.js";
import { drawBoard } from "../room/actions.js";
import { toast } from "../ui/notices.js";
import { rewireDialog } from "./rewire.js";

/** What the host's taps and drags do in the editor. A stroke shows at once, and is sent when it ends. */
export class Brush {
  /** @type {"lights" | "holes" | "wires"} */
  tool = "lights";
  /** @type {Promise<void>} Settles once the room has all that was drawn. */
  saved = Promise.resolve();
  /** @type {boolean | undefined} Whether the stroke under way turns lights on, or cuts holes. Its first cell decides. */
  #adding;
  #session;
  #playfield;

  /**
   * @param {Session} session
   * @param {Playfield} playfield
   */
  constructor(session, playfield) {
    this.#session = session;
    this.#playfield = playfield;
  }

  /**
   * @param {Cell} cell
   * @returns {boolean} false if it is a plain press, which the room can take by itself
   */
  tap(cell) {
    if (this.tool === "wires") {
      rewireDialog(this.#wiredSketch(), cell, (pattern) => this.#save(withPattern(this.#wiredSketch(), cell, pattern)));
      return true;
    }
    const { grid, wiring } = this.#sketch();
    if (this.tool === "lights" && !this.#playfield.sketch) return isHole(wiring, grid, cell);
    this.paint([cell]);
    this.lift();
    return true;
  }

  /** @param {Cell[]} cells */
  paint(cells) {
    if (this.tool === "wires") return;
    for (const cell of cells) {
      const { grid, wiring } = this.#sketch();
      this.#adding ??= !(this.tool === "holes" ? isHole(wiring, grid, cell) : grid.isLit(cell.x, cell.y));
      this.#playfield.showSketch(
        this.tool === "holes"
          ? withHole(this.#wiredSketch(), cell, this.#adding)
          : withLight({ grid, wiring }, cell, this.#adding),
      );
    }
  }

  lift() {
    if (this.#adding !== undefined) this.#save(this.#sketch());
    this.#adding = undefined;
  }

  /** @returns {Sketch} */
  #sketch() {
    const { sketch, board } = this.#playfield;
    return sketch ?? { grid: board.grid, wiring: board.circuit.wiring };
  }

  #wiredSketch() {
    return wired(this.#sketch(), this.#session.mirror?.room.rule ?? "cross");
  }

  /** @param {Sketch} sketch */
  #save(sketch) {
    const isNewest = () => this.#playfield.sketch === sketch;
    this.#playfield.showSketch(sketch);
    this.saved = this.saved
      .then(() => (isNewest() ? drawBoard(this.#session, sketch.grid, sketch.wiring) : undefined))
      .catch((error) => toast(messageOf(error), "error"))
      .then(() => (isNewest() ? this.#playfield.showSketch(undefined) : undefined));
  }
}

/** @import { Sketch } from "../game/sketch.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Drawing } from "./drawing.js" */
import { isHole } from "../game/circuit.js";
import { sameWires, wired, withHole, withLight, withoutHole, withPattern } from "../game/sketch.js";
import { rewireDialog } from "./rewire.js";

/** What the host's taps and drags do in the editor. A stroke shows at once, and is sent when it ends. */
export class Brush {
  /** @type {"lights" | "holes" | "wires"} */
  tool = "lights";
  /** @type {boolean | undefined} Whether the stroke under way turns lights on, or cuts holes. Its first cell decides. */
  #adding;
  /** @type {{ uncut: Sketch, cut: Sketch } | undefined} The sketch before and after this brush's work on holes. */
  #holes;
  #drawing;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /**
   * @param {Cell} cell
   * @returns {boolean} false if it is a plain press, which the room can take by itself
   */
  tap(cell) {
    const drawing = this.#drawing;
    const { sketch } = drawing;
    if (this.tool === "wires") {
      rewireDialog(wired(sketch), cell, (pattern) => drawing.replace(withPattern(drawing.sketch, cell, pattern)));
    } else if (this.tool === "holes" || drawing.unsaved) {
      this.paint([cell]);
      this.lift();
    } else if (!isHole(sketch.wiring, sketch.grid, cell)) {
      drawing.beginStep();
      return false;
    }
    return true;
  }

  /** @param {Cell[]} cells */
  paint(cells) {
    if (this.tool === "wires") return;
    for (const cell of cells) {
      const { sketch } = this.#drawing;
      const has = this.tool === "holes" ? isHole(sketch.wiring, sketch.grid, cell) : sketch.grid.isLit(cell.x, cell.y);
      if (this.#adding === undefined) this.#drawing.beginStep();
      this.#adding ??= !has;
      if (has === this.#adding) continue;
      this.#drawing.show(this.tool === "holes" ? this.#toggleHole(sketch, cell) : withLight(sketch, cell, !has));
    }
  }

  lift() {
    if (this.#adding !== undefined) this.#drawing.save(this.#drawing.sketch);
    this.#adding = undefined;
  }

  /**
   * @param {Sketch} sketch
   * @param {Cell} cell
   */
  #toggleHole(sketch, cell) {
    const goesOn = sketch.wiring && this.#holes && sameWires(this.#holes.cut, sketch);
    const before = (goesOn && this.#holes?.uncut) || sketch;
    const uncut = this.#adding ? withLight(before, cell, sketch.grid.isLit(cell.x, cell.y)) : before;
    const cut = this.#adding ? withHole(sketch, cell) : withoutHole(sketch, cell, uncut);
    this.#holes = { uncut, cut };
    return cut;
  }
}

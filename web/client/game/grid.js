/** @import { Area, Circuit } from "./circuit.js" */
import { reach } from "./circuit.js";

/** A board's lights, row by row, 1 for lit. */
export class Grid {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Uint8Array} [cells]
   */
  constructor(width, height, cells = new Uint8Array(width * height)) {
    this.width = width;
    this.height = height;
    this.cells = cells;
  }

  /** @param {string[]} rows */
  static fromRows(rows) {
    const grid = new Grid(rows[0].length, rows.length);
    const digits = rows.join("");
    for (let i = 0; i < digits.length; i++) grid.cells[i] = digits[i] === "1" ? 1 : 0;
    return grid;
  }

  rows() {
    return Array.from({ length: this.height }, (_, y) =>
      this.cells.subarray(y * this.width, (y + 1) * this.width).join(""),
    );
  }

  clone() {
    return new Grid(this.width, this.height, this.cells.slice());
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isLit(x, y) {
    return this.cells[y * this.width + x] === 1;
  }

  /** @param {Area} area */
  isDark({ left, top, right, bottom }) {
    for (let y = top; y < bottom; y++)
      if (this.cells.subarray(y * this.width + left, y * this.width + right).includes(1)) return false;
    return true;
  }

  litCount() {
    let lit = 0;
    for (let i = 0; i < this.cells.length; i++) lit += this.cells[i];
    return lit;
  }

  /**
   * @param {Circuit | Circuit["rule"]} circuit or a rule that needs no more
   * @param {number} x
   * @param {number} y
   */
  press(circuit, x, y) {
    for (const { left, top, right, bottom } of reach(typeof circuit === "string" ? { rule: circuit } : circuit, this, {
      x,
      y,
    })) {
      for (let row = top; row < bottom; row++) {
        for (let i = row * this.width + left; i < row * this.width + right; i++) this.cells[i] ^= 1;
      }
    }
    return this;
  }
}

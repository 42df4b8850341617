/** @import { Rule } from "./types.js" */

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

  inverted() {
    const cells = this.cells.map((cell) => cell ^ 1);
    return new Grid(this.width, this.height, cells);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isLit(x, y) {
    return this.cells[y * this.width + x] === 1;
  }

  litCount() {
    let lit = 0;
    for (let i = 0; i < this.cells.length; i++) lit += this.cells[i];
    return lit;
  }

  /**
   * @param {Rule | "single"} rule "single" is the editor's: the one light
   * @param {number} x
   * @param {number} y
   */
  press(rule, x, y) {
    for (const { left, top, right, bottom } of reach(rule, this, x, y)) {
      for (let row = top; row < bottom; row++) {
        for (let i = row * this.width + left; i < row * this.width + right; i++) this.cells[i] ^= 1;
      }
    }
    return this;
  }
}

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area right and bottom lie outside it */

const CROSS = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/**
 * The lights that a press toggles, as areas that do not overlap.
 * @param {Rule | "single"} rule
 * @param {{ width: number, height: number }} size
 * @param {number} x
 * @param {number} y
 * @returns {Area[]}
 */
export function reach(rule, { width, height }, x, y) {
  /** @param {number[][]} cells */
  const onBoard = (cells) =>
    cells
      .filter(([left, top]) => left >= 0 && left < width && top >= 0 && top < height)
      .map(([left, top]) => ({ left, top, right: left + 1, bottom: top + 1 }));
  switch (rule) {
    case "single":
      return onBoard([[x, y]]);
    case "cross":
      return onBoard(CROSS.map(([dx, dy]) => [x + dx, y + dy]));
    case "torus":
      return onBoard(CROSS.map(([dx, dy]) => [(x + dx + width) % width, (y + dy + height) % height]));
    case "rect":
      return [{ left: 0, top: 0, right: x + 1, bottom: y + 1 }];
    default:
      throw new Error(`no such rule: ${/** @satisfies {never} */ (rule)}`);
  }
}

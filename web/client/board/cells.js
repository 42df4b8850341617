/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Viewport } from "./viewport.js" */

import { assign, fill, h } from "../lib/dom.js";
import { letterOf } from "../lib/keys.js";
import { phrase } from "../lib/words.js";
import { announce } from "../ui/notices.js";
import { describeBoard, describeCell, describeRow } from "./speech.js";

/** A larger board has elements only for a window of this side around the focus. */
const WINDOW = 12;
const PAGE = 10;

let instances = 0;

/**
 * @typedef {object} CellActions
 * @property {(cell: Cell) => void} press
 * @property {(cell: Cell) => void} mark
 * @property {(cell: Cell) => void} move
 * @property {(factor: number) => void} zoom
 */

/** The board for keyboards and screen readers: an ARIA grid of invisible cells that lies over the canvas. */
export class Cells {
  element = h("div", { role: "grid", tabindex: 0, class: "cells" });
  focus = { x: 0, y: 0 };
  #prefix = `board${instances++}`;
  /** It must be in the document, for the grid to be described by it. */
  keys = h("p", { id: `${this.#prefix}-keys`, hidden: true }, phrase("board.keys"));
  /** @type {Map<HTMLElement, Cell>} */
  #cells = new Map();
  #window = { left: 0, top: 0, width: 0, height: 0 };
  #grid;

  /**
   * @param {Grid} grid
   * @param {CellActions} on
   */
  constructor(grid, on) {
    this.#grid = grid;
    this.element.setAttribute("aria-describedby", this.keys.id);
    this.element.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.#key(event, on)) event.preventDefault();
    });
    // The board captures mouse and touch clicks, so a click on a cell comes from assistive software.
    this.element.addEventListener("click", ({ target, detail }) => {
      const cell = detail === 0 && target instanceof HTMLElement && this.#cells.get(target);
      if (cell) on.press(cell);
    });
  }

  /**
   * @param {Grid} grid
   * @param {Viewport} view
   * @param {Circuit} circuit
   * @param {(cell: Cell, plain: string) => string} [describe]
   */
  render(grid, view, circuit, describe = (_, plain) => plain) {
    this.#grid = grid;
    this.focus = this.#within(this.focus);
    this.#moveWindow();
    for (const [element, cell] of this.#cells) {
      const label = describe(cell, describeCell(grid, circuit, cell));
      if (element.ariaLabel !== label) element.ariaLabel = label;
    }
    const { left, top, width, height } = this.#window;
    const corner = view.toElement({ x: left, y: top });
    const active = this.#id(this.focus);
    if (this.element.getAttribute("aria-activedescendant") !== active) {
      this.element.setAttribute("aria-activedescendant", active);
    }
    Object.assign(this.element.style, {
      translate: `${corner.x}px ${corner.y}px`,
      width: `${width * view.cell}px`,
      height: `${height * view.cell}px`,
    });
  }

  #moveWindow() {
    const [grid, old, { x, y }] = [this.#grid, this.#window, this.focus];
    const [width, height] = [Math.min(WINDOW, grid.width), Math.min(WINDOW, grid.height)];
    const inside = x >= old.left && y >= old.top && x < old.left + old.width && y < old.top + old.height;
    const { ariaColCount, ariaRowCount } = this.element;
    if (inside && Number(ariaColCount) === grid.width && Number(ariaRowCount) === grid.height) return;
    const left = Math.max(0, Math.min(grid.width - width, x - WINDOW / 2));
    const top = Math.max(0, Math.min(grid.height - height, y - WINDOW / 2));
    this.#window = { left, top, width, height };
    this.#cells.clear();
    const rows = Array.from({ length: height }, (_, row) => {
      const cells = Array.from({ length: width }, (_, column) => {
        const cell = { x: left + column, y: top + row };
        const element = h("div", { role: "gridcell", id: this.#id(cell), "aria-colindex": cell.x + 1 });
        this.#cells.set(element, cell);
        return element;
      });
      return h("div", { role: "row", "aria-rowindex": top + row + 1 }, cells);
    });
    fill(assign(this.element, { "aria-colcount": grid.width, "aria-rowcount": grid.height }), rows);
  }

  /**
   * Acts on a key, and says whether it was one of the board's.
   * @param {KeyboardEvent} event
   * @param {CellActions} on
   */
  #key(event, on) {
    const { key, shiftKey, repeat } = event;
    const { x, y } = this.focus;
    const stride = shiftKey ? PAGE : 1;
    /** @type {Record<string, Cell | undefined>} */
    const moves = {
      ArrowLeft: { x: x - stride, y },
      ArrowRight: { x: x + stride, y },
      ArrowUp: { x, y: y - stride },
      ArrowDown: { x, y: y + stride },
      Home: { x: 0, y },
      End: { x: this.#grid.width, y },
      PageUp: { x, y: y - PAGE },
      PageDown: { x, y: y + PAGE },
    };
    const letter = letterOf(event);
    const target = letter === "n" ? this.#nextLit() : moves[key];
    if (target) on.move(this.#within(target));
    else if (key === "Enter" || key === " ") {
      if (!repeat) on.press(this.focus);
    } else if (letter === "m") {
      if (!repeat) on.mark(this.focus);
    } else if (letter === "r") announce(describeRow(this.#grid, y));
    else if (letter === "a") announce(describeBoard(this.#grid));
    else if (key === "+" || key === "=") on.zoom(1.4);
    else if (key === "-") on.zoom(1 / 1.4);
    else if (key === "0") on.zoom(0);
    else return false;
    return true;
  }

  #nextLit() {
    const { cells, width } = this.#grid;
    const after = cells.indexOf(1, this.focus.y * width + this.focus.x + 1);
    const index = after < 0 ? cells.indexOf(1) : after;
    return index < 0 ? this.focus : { x: index % width, y: Math.floor(index / width) };
  }

  /** @param {Cell} cell */
  #within({ x, y }) {
    const { width, height } = this.#grid;
    return { x: Math.max(0, Math.min(width - 1, x)), y: Math.max(0, Math.min(height - 1, y)) };
  }

  /** @param {Cell} cell */
  #id({ x, y }) {
    return `${this.#prefix}-${x}-${y}`;
  }
}

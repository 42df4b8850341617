/** @import { Area } from "../game/circuit.js" */
/** @import { Cell } from "../protocol/types.js" */

const MAX_CELL = 128;
const MAX_ZOOMED_CELL = 72;
/** Below this a board's cells are too small to press, so it pans and zooms. */
const MIN_FITTED_CELL = 27;
const PLAYABLE_CELL = 36;
/** A board opens whole if its cells are this large, or if it has no more than this many a side. */
const LEGIBLE = { cell: 13, side: 20 };

/** @param {number} room */
const overscroll = (room) => Math.min(150, room * 0.3);

/** Where a board lies in its element. Lengths are CSS pixels, and positions on the board are in cells. */
export class Viewport {
  width = 0;
  height = 0;
  columns = 1;
  rows = 1;
  /** A cell's side. */
  cell = 1;
  /** The board's top left corner. */
  left = 0;
  top = 0;
  #fitted = 1;
  zoomable = false;
  /** Whether the player has zoomed this board, so that a new layout keeps their choice. */
  #chosen = false;

  /** The panel's rim around the lights. */
  get margin() {
    return Math.min(14, Math.min(this.width, this.height) * 0.03);
  }

  get zoomedIn() {
    return this.cell > this.#fitted * 1.001;
  }

  /**
   * @param {{ width: number, height: number }} element
   * @param {{ width: number, height: number }} board
   * @param {boolean} mayZoom
   */
  layout(element, board, mayZoom) {
    const sameBoard = board.width === this.columns && board.height === this.rows;
    const keep = sameBoard && this.zoomable && this.width > 0;
    this.#chosen &&= keep;
    const [centre, wasZoomedIn] = [this.toBoard(this.width / 2, this.height / 2), this.zoomedIn];
    Object.assign(this, { width: element.width, height: element.height, columns: board.width, rows: board.height });
    // A zoomable board stays so until its cells are a pixel over the limit, so that its own layout cannot flip it back.
    const share = Math.min(this.width / this.columns, this.height / this.rows);
    this.zoomable = mayZoom && share < MIN_FITTED_CELL + (this.zoomable ? 1 : 0);
    const rim = 2 * this.margin;
    this.#fitted = Math.min(MAX_CELL, (this.width - rim) / this.columns, (this.height - rim) / this.rows);
    const legible = this.#fitted >= LEGIBLE.cell || Math.max(this.columns, this.rows) <= LEGIBLE.side;
    const close = this.#chosen ? wasZoomedIn : !legible;
    this.cell =
      this.zoomable && close ? Math.max(this.#fitted, this.#chosen ? this.cell : PLAYABLE_CELL) : this.#fitted;
    this.centreOn(keep ? centre : { x: this.columns / 2, y: this.rows / 2 });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toBoard(x, y) {
    return { x: (x - this.left) / this.cell, y: (y - this.top) / this.cell };
  }

  /** @param {Cell} point */
  toElement({ x, y }) {
    return { x: this.left + x * this.cell, y: this.top + y * this.cell };
  }

  /** @param {Cell} point */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  /** @param {Cell} point */
  shows({ x, y }) {
    const { left, top, right, bottom } = this.visible();
    return x >= left && x < right && y >= top && y < bottom;
  }

  /** @returns {Area} the cells that are at least partly in view */
  visible() {
    const [from, to] = [this.toBoard(0, 0), this.toBoard(this.width, this.height)];
    return {
      left: Math.max(0, Math.floor(from.x)),
      top: Math.max(0, Math.floor(from.y)),
      right: Math.min(this.columns, Math.ceil(to.x)),
      bottom: Math.min(this.rows, Math.ceil(to.y)),
    };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.left = this.#confine(this.left + dx, this.width, this.columns);
    this.top = this.#confine(this.top + dy, this.height, this.rows);
  }

  /**
   * Zooms about a point of the element, which stays where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    if (!this.zoomable) return;
    this.#chosen = true;
    const anchor = this.toBoard(x, y);
    this.cell = Math.max(this.#fitted, Math.min(MAX_ZOOMED_CELL, this.cell * factor));
    const moved = this.toElement(anchor);
    this.pan(x - moved.x, y - moved.y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  zoomToPlay(x, y) {
    this.zoom(PLAYABLE_CELL / this.cell, x, y);
  }

  /** @param {Area} area fills the view, with a little of its surroundings */
  frame({ left, top, right, bottom }) {
    this.zoom(
      Math.min(this.width / (right - left + 2), this.height / (bottom - top + 2), PLAYABLE_CELL * 1.5) / this.cell,
    );
    this.centreOn({ x: (left + right) / 2, y: (top + bottom) / 2 });
  }

  /** @param {Cell} point */
  centreOn(point) {
    const { x, y } = this.toElement(point);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /** @param {Cell} cell brought well into view, by the shortest way */
  reveal(cell) {
    const { x, y } = this.toElement({ x: cell.x + 0.5, y: cell.y + 0.5 });
    /**
     * @param {number} at
     * @param {number} room
     */
    const shift = (at, room) => Math.max(0, overscroll(room) - at) + Math.min(0, room - overscroll(room) - at);
    this.pan(shift(x, this.width), shift(y, this.height));
  }

  /**
   * @param {number} offset
   * @param {number} room
   * @param {number} cells
   */
  #confine(offset, room, cells) {
    const slack = room - cells * this.cell;
    // A zoomed board pans a little past its edge, so that the minimap hides no corner.
    const rim = this.zoomedIn ? overscroll(room) : this.margin;
    return slack >= 2 * rim - 0.01 ? slack / 2 : Math.min(rim, Math.max(slack - rim, offset));
  }
}

/** @import { Circuit } from "../game/circuit.js" */
/** @import { Ceremony } from "./ceremony.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Flash, Mark } from "./overlay.js" */

import { isHole, reach, sameCircuit } from "../game/circuit.js";
import { Grid } from "../game/grid.js";
import { assign, h, oncePerFrame, reducedMotion } from "../lib/dom.js";
import { lightsOn, sentences } from "../lib/format.js";
import { announce } from "../ui/notices.js";
import { Cells } from "./cells.js";
import { CEREMONY_MS, drawCeremony } from "./ceremony.js";
import { watchGestures } from "./gestures.js";
import { contextOf, Lamps } from "./lamps.js";
import { drawMarkings } from "./markings.js";
import { drawFlash, drawMark, drawPreview } from "./overlay.js";
import { describeChange } from "./speech.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {object} BoardOptions
 * @property {string} label the accessible name, or "" for a decoration
 * @property {(cell: Cell) => void} [onPress] makes the board interactive. It changes no light by itself
 * @property {(cell: Cell) => boolean} [onMark] a long touch, the other mouse button, or M. It says whether marks are in use
 * @property {(point: Cell) => void} [onPoint] the pointer or the focus moved, in cells with fractions
 */

/**
 * What a game adds to every cell.
 * @typedef {object} Layer
 * @property {(context: CanvasRenderingContext2D, view: Viewport) => void} draw over the lights, in CSS pixels
 * @property {(cell: Cell, plain: string) => string} describe gives a cell's words, given those that it would have
 */

const MAX_FLASHES = 48;
const FRAME_MS = 16;
/** Any tap may slide this far, in pixels. On a board that cannot pan, it may slide anywhere within its light. */
const SLOP = 10;
/** A tap on a cell smaller than this zooms in, since it could not be aimed. */
const MIN_TARGET = { touch: 17, mouse: 7 };

/**
 * A board on a canvas. It has its board's shape and fills its parent's width, unless a style says otherwise.
 * It fires `draw` whenever the lights or the view have been drawn anew.
 */
export class Board extends HTMLElement {
  grid = new Grid(1, 1);
  /** @type {Circuit} */
  circuit = { rule: "cross" };
  /** @type {{ paint: (cells: Cell[]) => void, lift: () => void } | undefined} While it is set, a drag paints, and holes can be tapped. */
  brush;
  /** @type {Layer | undefined} */
  #layer;
  view = new Viewport();
  lamps = new Lamps(this.grid);
  #options;
  #lampCanvas = h("canvas", { "aria-hidden": true });
  #overlayCanvas = h("canvas", { "aria-hidden": true });
  /** @type {Cells | undefined} */
  #cells;
  /** @type {Map<string, Mark[]>} */
  #layers = new Map();
  /** @type {Flash[]} */
  #flashes = [];
  /** @type {Cell | undefined} */
  #hovered;
  /** @type {Cell | undefined} The last one pressed. Its preview would hide what the press did, so it has none until the aim moves. */
  #pressed;
  /** @type {Ceremony | undefined} */
  #ceremony;
  #locked = false;
  #lampsStale = true;
  #lastFrame = 0;
  #schedule = oncePerFrame((time) => {
    // This can resize the element, which must not happen inside its resize observer.
    this.classList.toggle("zoomable", this.view.zoomable);
    this.#draw(time);
  });
  #resizes = new ResizeObserver(() => {
    this.#layout();
    this.#draw(performance.now());
    this.#schedule();
  });

  /** @param {BoardOptions} options */
  constructor(options) {
    super();
    this.#options = options;
    this.append(this.#lampCanvas, this.#overlayCanvas);
    if (options.onPress) this.#listen();
    else if (options.label) this.role = "img";
  }

  connectedCallback() {
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  /**
   * Shows a copy of a grid. Lights that differ from the last one fade.
   * @param {Grid} grid
   * @param {Circuit} [circuit] for its wires and walls, and the preview
   */
  show(grid, circuit = this.circuit) {
    const old = this.grid;
    const resized = grid.width !== old.width || grid.height !== old.height;
    const rewired = !sameCircuit(circuit, this.circuit);
    if (!resized && !rewired && sameCells(grid.cells, old.cells)) return this;
    this.grid = grid.clone();
    this.circuit = { rule: circuit.rule, wiring: circuit.wiring, district: circuit.district };
    if (resized || rewired) this.lamps = new Lamps(grid, circuit.wiring);
    if (resized) {
      this.#hovered = undefined;
      assign(this, { "--columns": grid.width, "--rows": grid.height });
      this.#layout();
    }
    if (this.role === "img") this.ariaLabel = `${this.#options.label}: ${lightsOn(grid.litCount())}`;
    this.#redraw();
    return this;
  }

  /** @param {Layer | undefined} layer */
  setLayer(layer) {
    this.#layer = layer;
    this.#redraw();
  }

  /** A locked board can be explored, but not pressed. */
  get locked() {
    return this.#locked;
  }

  set locked(locked) {
    if (locked === this.#locked) return;
    this.#locked = locked;
    if (this.#cells) this.#cells.element.ariaReadOnly = String(locked);
    this.#schedule();
  }

  /**
   * Replaces one named layer of marks.
   * @param {string} layer
   * @param {Mark[]} marks
   */
  setMarks(layer, marks) {
    if (!marks.length && !this.marks(layer).length) return;
    this.#layers.set(layer, marks);
    this.#schedule();
  }

  /** @param {string} layer */
  marks(layer) {
    return this.#layers.get(layer) ?? [];
  }

  /** @param {Mark} mark shown for a moment, if it is in view */
  flash(mark, ms = 650) {
    if (!this.view.shows(mark)) return;
    this.#flashes.push({ ...mark, from: performance.now(), ms });
    if (this.#flashes.length > MAX_FLASHES) this.#flashes.shift();
    this.#schedule();
  }

  /**
   * Marks a win, unless motion is unwanted.
   * @param {Cell} origin the last press
   * @param {string[]} [colors]
   */
  celebrate(origin, colors = ["#ffd65c"]) {
    this.moveView((view) => view.zoom(0));
    if (!reducedMotion()) this.#ceremony = { from: performance.now(), origin, colors };
  }

  /** The cell that the keyboard is on, which is also the last one pressed. */
  get cursor() {
    return this.#cells?.focus ?? { x: 0, y: 0 };
  }

  /** @param {(view: Viewport) => void} change pans or zooms */
  moveView(change) {
    change(this.view);
    this.#redraw();
  }

  /** @param {Cell} cell takes the keyboard's place on the board, and comes into view */
  moveTo(cell) {
    if (this.#cells) this.#cells.focus = { x: cell.x, y: cell.y };
    this.moveView((view) => view.reveal(cell));
  }

  /** @override */
  focus() {
    this.#cells?.element.focus({ preventScroll: true });
  }

  #listen() {
    const { view } = this;
    const { onPress, onMark, onPoint, label } = this.#options;
    /** @param {Cell} cell */
    const press = (cell) => {
      cells.focus = cell;
      this.#pressed = cell;
      this.#schedule();
      if (this.#locked || (!this.brush && isHole(this.circuit.wiring, this.grid, cell))) return;
      const before = this.grid;
      onPress?.(cell);
      if (this.grid !== before)
        announce(sentences(describeChange(before, this.grid, cell), `${lightsOn(this.grid.litCount())}.`));
    };
    /** @param {Cell} point */
    const cellAt = (point) => {
      const at = view.toBoard(point.x, point.y);
      return view.contains(at) ? { x: Math.floor(at.x), y: Math.floor(at.y) } : undefined;
    };
    const cells = new Cells(this.grid, {
      press,
      mark: (cell) => onMark?.(cell),
      zoom: (factor) => this.moveView(() => view.zoom(factor)),
      move: (cell) => {
        this.#hovered = undefined;
        this.#pressed = undefined;
        this.classList.add("keyed");
        this.moveTo(cell);
        onPoint?.({ x: cell.x + 0.5, y: cell.y + 0.5 });
      },
    });
    this.#cells = cells;
    this.append(
      assign(cells.element, { "aria-label": label, onfocus: this.#schedule, onblur: this.#schedule }),
      cells.keys,
    );
    this.addEventListener("keyup", ({ key }) => {
      if (key === "Tab" || key === "Enter" || key === " ") this.classList.add("keyed");
      this.#schedule();
    });
    this.addEventListener("pointerdown", () => this.classList.remove("keyed"));
    watchGestures(this, {
      tap: (point, touch) => {
        const cell = cellAt(point);
        const tooSmall = view.zoomable && view.cell < (touch ? MIN_TARGET.touch : MIN_TARGET.mouse);
        if (tooSmall) this.moveView(() => view.zoomToPlay(point.x, point.y));
        else if (cell) press(cell);
        this.focus();
      },
      hold: (point) => {
        const cell = cellAt(point);
        return Boolean(cell && onMark?.(cell));
      },
      hover: (point) => {
        this.#hovered = point && cellAt(point);
        if (!sameCell(this.#hovered, this.#pressed)) this.#pressed = undefined;
        if (point && this.#hovered) onPoint?.(view.toBoard(point.x, point.y));
        this.#schedule();
      },
      pan: (dx, dy) => this.moveView(() => view.pan(dx, dy)),
      zoom: (factor, { x, y }) => this.moveView(() => view.zoom(factor, x, y)),
      zoomable: () => view.zoomable,
      paints: () => this.brush !== undefined && !this.#locked,
      paint: (from, to) => {
        // A quick stroke skips cells between two events.
        const steps = Math.ceil((3 * Math.hypot(to.x - from.x, to.y - from.y)) / view.cell) || 1;
        const along = (/** @type {number} */ share) => ({
          x: from.x + (to.x - from.x) * share,
          y: from.y + (to.y - from.y) * share,
        });
        this.brush?.paint(Array.from({ length: steps + 1 }, (_, step) => cellAt(along(step / steps)) ?? []).flat());
      },
      lift: () => this.brush?.lift(),
      staysPut: (from, to) => {
        const slid = Math.hypot(to.x - from.x, to.y - from.y);
        return view.zoomedIn
          ? slid <= SLOP
          : slid <= Math.max(SLOP, view.cell * 0.35) || sameCell(cellAt(from), cellAt(to));
      },
    });
  }

  #layout() {
    const size = { width: this.clientWidth, height: this.clientHeight };
    if (!size.width || !size.height) return;
    this.view.layout(size, this.grid, this.#cells !== undefined);
    const scale = pixelRatio();
    for (const canvas of [this.#lampCanvas, this.#overlayCanvas]) {
      Object.assign(canvas, { width: Math.round(size.width * scale), height: Math.round(size.height * scale) });
    }
    this.#lampsStale = true;
  }

  #redraw() {
    this.#lampsStale = true;
    this.#schedule();
  }

  /** @param {number} time */
  #draw(time) {
    const { view, grid } = this;
    if (!view.width || view.columns !== grid.width || view.rows !== grid.height) return;
    const still = reducedMotion();
    const scale = this.#lampCanvas.width / view.width;
    if (this.#lampsStale) {
      const elapsed = this.#lastFrame ? Math.max(1, time - this.#lastFrame) : 2 * FRAME_MS;
      this.#lampsStale = this.lamps.step(grid, still ? Number.POSITIVE_INFINITY : elapsed, view.visible());
      this.#lastFrame = this.#lampsStale ? time : 0;
      this.lamps.draw(contextOf(this.#lampCanvas), view, scale);
      const lit = contextOf(this.#lampCanvas);
      lit.save();
      lit.scale(scale, scale);
      drawMarkings(lit, view, grid, this.circuit);
      this.#layer?.draw(lit, view);
      lit.restore();
      this.#cells?.render(grid, view, this.circuit, this.#layer?.describe);
      this.dispatchEvent(new Event("draw"));
    }

    const context = contextOf(this.#overlayCanvas);
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    const keyed = this.classList.contains("keyed") && this.contains(document.activeElement);
    const focus = keyed ? this.#cells?.focus : undefined;
    const aimed = this.#hovered ?? focus;
    if (aimed && !this.#locked && !sameCell(aimed, this.#pressed))
      drawPreview(context, view, reach(this.circuit, grid, aimed));
    if (focus) drawMark(context, view, { ...focus, shape: "frame", color: "#8fdcff" });
    this.#flashes = this.#flashes.filter(({ from, ms }) => time - from < ms);
    for (const flash of this.#flashes) drawFlash(context, view, flash, time, still);
    for (const marks of this.#layers.values()) for (const mark of marks) drawMark(context, view, mark);
    if (this.#ceremony && time - this.#ceremony.from > CEREMONY_MS) this.#ceremony = undefined;
    if (this.#ceremony)
      drawCeremony(context, view, this.#ceremony, time, (cell) => isHole(this.circuit.wiring, grid, cell));
    if (this.#lampsStale || this.#flashes.length || this.#ceremony) this.#schedule();
  }
}

// The pixel ratio is capped at 2: the lights look no sharper above that, and cost much more to draw.
const pixelRatio = () => Math.min(2, devicePixelRatio);

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
const sameCell = (a, b) => a !== undefined && a.x === b?.x && a.y === b.y;

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function sameCells(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

customElements.define("lights-board", Board);

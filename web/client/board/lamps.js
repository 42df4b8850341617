/** @import { Area } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Viewport } from "./viewport.js" */

import { isHole } from "../game/circuit.js";
import { Problem } from "../lib/api.js";
import { phrase } from "../lib/words.js";

export const PANEL = "#14162b";
const DARK = [38, 42, 76];
const LIT = [255, 197, 61];
const RISE_MS = 35;
const FADE_MS = 75;
/** Beyond this many cells in view, a scaled bitmap is drawn in place of a picture for each. */
const MAX_SPRITES = 1100;
const MIN_SPRITE_CELL = 7;

/** The colour of each of 256 brightnesses, as a pixel of an ImageData. */
const PIXELS = new Uint32Array(
  Uint8Array.from({ length: 1024 }, (_, i) =>
    i % 4 === 3 ? 255 : DARK[i % 4] + ((LIT[i % 4] - DARK[i % 4]) * (i >> 2)) / 255,
  ).buffer,
);

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Problem(phrase("board.noCanvas"));
  return context;
}

/** A board's lights as they are drawn, each on its way to lit or dark. */
export class Lamps {
  /** One pixel a light. */
  #bitmap = document.createElement("canvas");
  #image;
  #levels;
  /** 1 for each cell that has no light. */
  #holes;
  #bitmapStale = true;
  /** @type {{ size: number, dark: HTMLCanvasElement, lit: HTMLCanvasElement, glow: HTMLCanvasElement } | undefined} */
  #sprites;

  /**
   * @param {Grid} grid
   * @param {number[]} [wiring]
   */
  constructor(grid, wiring) {
    this.#holes = grid.cells.map((_, i) =>
      Number(isHole(wiring, grid, { x: i % grid.width, y: Math.floor(i / grid.width) })),
    );
    this.#levels = Float32Array.from(grid.cells);
    this.#image = new ImageData(grid.width, grid.height);
    Object.assign(this.#bitmap, { width: grid.width, height: grid.height });
  }

  /**
   * Moves each light towards its state, and says whether any has yet to arrive.
   * @param {Grid} grid
   * @param {number} ms since the last step
   * @param {Area} visible lights outside it arrive at once
   */
  step({ cells, width }, ms, { left, top, right, bottom }) {
    const [rise, fade, levels] = [1 - Math.exp(-ms / RISE_MS), 1 - Math.exp(-ms / FADE_MS), this.#levels];
    let moving = false;
    for (let i = 0; i < cells.length; i++) {
      const gap = cells[i] - levels[i];
      if (gap === 0) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      const seen = x >= left && x < right && y >= top && y < bottom;
      levels[i] += seen ? gap * (gap > 0 ? rise : fade) : gap;
      if (Math.abs(cells[i] - levels[i]) < 0.02) levels[i] = cells[i];
      else moving = true;
      this.#bitmapStale = true;
    }
    return moving;
  }

  bitmap() {
    if (this.#bitmapStale) {
      const pixels = new Uint32Array(this.#image.data.buffer);
      for (let i = 0; i < pixels.length; i++) pixels[i] = this.#holes[i] ? 0 : PIXELS[(this.#levels[i] * 255) | 0];
      contextOf(this.#bitmap).putImageData(this.#image, 0, 0);
      this.#bitmapStale = false;
    }
    return this.#bitmap;
  }

  /**
   * @param {CanvasRenderingContext2D} context in device pixels
   * @param {Viewport} view
   * @param {number} scale device pixels to a CSS pixel
   */
  draw(context, view, scale) {
    const { left, top, right, bottom } = view.visible();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    const detailed = view.cell >= MIN_SPRITE_CELL && (right - left) * (bottom - top) <= MAX_SPRITES;
    if (detailed) this.#drawSprites(context, view, scale);
    else this.#drawBitmap(context, view, scale);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Viewport} view
   * @param {number} scale
   */
  #drawSprites(context, view, scale) {
    const size = Math.round(view.cell * scale);
    if (this.#sprites?.size !== size) this.#sprites = makeSprites(size);
    const { dark, lit, glow } = this.#sprites;
    const { left, top, right, bottom } = view.visible();
    // Small lights get no glow: it covers four times their area, and is hardly visible.
    const glowing = (right - left) * (bottom - top) <= MAX_SPRITES / 4;
    for (const sprite of glowing ? [dark, glow, lit] : [dark, lit]) {
      const inset = (size - sprite.width) / 2;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const level = this.#levels[y * view.columns + x];
          if (level === (sprite === dark ? 1 : 0) || this.#holes[y * view.columns + x]) continue;
          context.globalAlpha = sprite === dark ? 1 : level;
          const [px, py] = [(view.left + x * view.cell) * scale, (view.top + y * view.cell) * scale];
          context.drawImage(sprite, Math.round(px + inset), Math.round(py + inset));
        }
      }
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Viewport} view
   * @param {number} scale
   */
  #drawBitmap(context, view, scale) {
    const [cell, x0, y0] = [view.cell * scale, view.left * scale, view.top * scale];
    context.imageSmoothingEnabled = cell < 2;
    context.drawImage(this.bitmap(), x0, y0, view.columns * cell, view.rows * cell);
    if (cell < 6) return;
    const { left, top, right, bottom } = view.visible();
    const gap = Math.max(1, Math.round(cell * 0.1));
    context.fillStyle = PANEL;
    for (let x = left; x <= right; x++) {
      context.fillRect(Math.round(x0 + x * cell - gap / 2), y0 + top * cell, gap, (bottom - top) * cell);
    }
    for (let y = top; y <= bottom; y++) {
      context.fillRect(x0 + left * cell, Math.round(y0 + y * cell - gap / 2), (right - left) * cell, gap);
    }
  }
}

/**
 * Adds a light's outline to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {number} x the cell's corner
 * @param {number} y
 * @param {number} size the cell's side
 */
export function lampShape(context, x, y, size) {
  const gap = size * 0.055;
  context.roundRect(x + gap, y + gap, size - 2 * gap, size - 2 * gap, size * 0.2);
}

/** @param {number} size */
function makeSprites(size) {
  /**
   * @param {number} side
   * @param {(context: CanvasRenderingContext2D) => CanvasGradient} paint
   * @param {Record<number, string>} stops by percent
   */
  const sprite = (side, paint, stops) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const context = contextOf(canvas);
    const gradient = paint(context);
    for (const [percent, color] of Object.entries(stops)) gradient.addColorStop(Number(percent) / 100, color);
    context.fillStyle = gradient;
    if (side === size) lampShape(context, 0, 0, size);
    else context.rect(0, 0, side, side);
    context.fill();
    return canvas;
  };
  const half = size / 2;
  return {
    size,
    dark: sprite(size, (c) => c.createLinearGradient(0, 0, 0, size), { 0: "#2b3057", 100: "#202444" }),
    lit: sprite(size, (c) => c.createRadialGradient(half, size * 0.42, 0, half, half, size * 0.66), {
      0: "#fff8dc",
      45: "#ffd65c",
      100: "#ffa81f",
    }),
    glow: sprite(size * 2, (c) => c.createRadialGradient(size, size, 0, size, size, size), {
      35: "rgb(255 170 40 / 0.5)",
      62: "rgb(255 160 40 / 0.15)",
      100: "rgb(255 150 40 / 0)",
    }),
  };
}

// A win: one last wave of light leaves the last press, crosses the board and goes out.
/** @import { Cell } from "../protocol/types.js" */
/** @import { Viewport } from "./viewport.js" */
import { lampShape } from "./lamps.js";

export const CEREMONY_MS = 1300;
/** The wave's width, as a share of the way that it travels. */
const WAVE = 0.55;
/** A larger board's wave is drawn in blocks of several lights. */
const MAX_BLOCKS_ACROSS = 32;

/** @typedef {{ from: number, origin: Cell, colors: string[] }} Ceremony the colours take turns, ring by ring */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Ceremony} ceremony
 * @param {number} now
 * @param {(cell: Cell) => boolean} isMissing
 */
export function drawCeremony(context, view, { from, origin, colors }, now, isMissing) {
  const { columns, rows } = view;
  const block = Math.ceil(Math.max(columns, rows) / MAX_BLOCKS_ACROSS);
  const farthest = 1 + Math.hypot(Math.max(origin.x, columns - 1 - origin.x), Math.max(origin.y, rows - 1 - origin.y));
  const front = ((now - from) / CEREMONY_MS) * (1 + WAVE);
  for (let y = 0; y < rows; y += block) {
    for (let x = 0; x < columns; x += block) {
      const distance = Math.hypot(x - origin.x, y - origin.y);
      const passed = (front - distance / farthest) / WAVE;
      if (passed <= 0 || passed >= 1 || isMissing({ x, y })) continue;
      const at = view.toElement({ x, y });
      // It flares at once, and fades slowly.
      context.globalAlpha = Math.min(passed * 8, (1 - passed) ** 1.5);
      context.fillStyle = colors[Math.round(distance / block) % colors.length];
      context.beginPath();
      lampShape(context, at.x, at.y, view.cell * block);
      context.fill();
    }
  }
  context.globalAlpha = 1;
}

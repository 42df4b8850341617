/** @import { Area } from "../game/circuit.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Viewport } from "./viewport.js" */
import { lampShape, PANEL } from "./lamps.js";

/**
 * Something drawn on a cell. All have a dark edge, so that they show on lit and dark cells alike.
 * @typedef {object} Mark
 * @property {number} x
 * @property {number} y
 * @property {"dot" | "ring" | "cross" | "frame" | "pointer"} shape a pointer's x and y are a point, not a cell
 * @property {number} [span] a frame's side, in cells
 * @property {string} [color]
 * @property {string} [label]
 */

/** @typedef {Mark & { from: number, ms: number }} Flash */

const MAX_LABEL_WIDTH = 110;
const MAX_OUTLINED = 400;

/**
 * Shows which lights a press would toggle.
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Area[]} areas
 */
export function drawPreview(context, view, areas) {
  context.beginPath();
  for (const { left, top, right, bottom } of areas) {
    const corner = view.toElement({ x: left, y: top });
    if ((right - left) * (bottom - top) > MAX_OUTLINED) {
      context.rect(corner.x, corner.y, (right - left) * view.cell, (bottom - top) * view.cell);
      continue;
    }
    for (let y = 0; y < bottom - top; y++) {
      for (let x = 0; x < right - left; x++) {
        lampShape(context, corner.x + x * view.cell, corner.y + y * view.cell, view.cell);
      }
    }
  }
  // A middle tone dims what is lit and lifts what is dark.
  context.fillStyle = "rgb(120 126 190 / 0.33)";
  context.fill();
  context.lineWidth = Math.max(1, view.cell * 0.025);
  context.strokeStyle = "rgb(255 255 255 / 0.75)";
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Mark} mark
 * @param {number} [growth] how much larger than usual, for a ring
 */
export function drawMark(context, view, { x, y, shape, color = "#fff", label, span = 1 }, growth = 1) {
  const at = view.toElement(shape === "pointer" ? { x, y } : { x: x + 0.5, y: y + 0.5 });
  const { cell } = view;
  if (at.x < -cell * span || at.y < -cell * span || at.x > view.width + cell || at.y > view.height + cell) return;
  const thickness = Math.min(5, Math.max(1.5, cell * 0.07));
  context.beginPath();
  if (span > 1) context.rect(at.x - cell / 2, at.y - cell / 2, cell * span, cell * span);
  else if (shape === "frame") lampShape(context, at.x - cell / 2, at.y - cell / 2, cell);
  else if (shape === "ring") context.arc(at.x, at.y, Math.max(4, cell * 0.27) * growth, 0, 2 * Math.PI);
  else if (shape === "dot") context.arc(at.x, at.y, Math.max(1.5, cell * 0.11), 0, 2 * Math.PI);
  else if (shape === "cross") {
    const arm = Math.max(3, cell * 0.18);
    for (const slope of [arm, -arm]) {
      context.moveTo(at.x - arm, at.y - slope);
      context.lineTo(at.x + arm, at.y + slope);
    }
  } else {
    context.moveTo(at.x, at.y);
    context.lineTo(at.x + 14, at.y + 10);
    context.lineTo(at.x + 6.5, at.y + 11.5);
    context.lineTo(at.x + 2, at.y + 17);
    context.closePath();
  }
  const solid = shape === "dot" || shape === "pointer";
  Object.assign(context, { lineCap: "round", lineJoin: "round", strokeStyle: PANEL, fillStyle: color });
  context.lineWidth = solid ? 3 : thickness + 3;
  context.stroke();
  Object.assign(context, { strokeStyle: color, lineWidth: thickness });
  if (solid) context.fill();
  else context.stroke();
  if (label) drawLabel(context, view, { x: at.x + 11, y: at.y + 15 }, label, color);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Cell} at
 * @param {string} text
 * @param {string} color
 */
function drawLabel(context, view, at, text, color) {
  context.font = "700 12px ui-rounded, Inter, system-ui, sans-serif";
  const width = Math.min(MAX_LABEL_WIDTH, context.measureText(text).width) + 12;
  const [x, y] = [Math.min(at.x, view.width - width - 2), Math.min(at.y, view.height - 22)];
  context.save();
  context.beginPath();
  context.roundRect(x, y, width, 20, 7);
  Object.assign(context, { strokeStyle: PANEL, lineWidth: 3, fillStyle: color });
  context.stroke();
  context.fill();
  context.clip();
  context.fillStyle = PANEL;
  context.fillText(text, x + 6, y + 14);
  context.restore();
}

const RIPPLE_MS = 700;

/**
 * Draws a mark that fades, and ripples if it is a ring.
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Flash} flash
 * @param {number} now
 * @param {boolean} still
 */
export function drawFlash(context, view, flash, now, still) {
  const age = Math.max(0, now - flash.from);
  context.globalAlpha = still ? 1 : Math.max(0, Math.min(1, (flash.ms - age) / 400));
  drawMark(context, view, flash, still ? 1 : 0.6 + Math.sqrt((age % RIPPLE_MS) / RIPPLE_MS));
  context.globalAlpha = 1;
}

// What is drawn with the lights: each cell's wires, and the walls between districts.
/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Viewport } from "./viewport.js" */
import { isHole, wiresOf } from "../game/circuit.js";

const INK = { lit: "#5a3600", dark: "#9aa1e0" };
export const DONE = "#17453f";
/** Smaller cells than this have no room for their wires. */
const MIN_WIRED_CELL = 9;

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Viewport} view
 * @param {Grid} grid
 * @param {Circuit} circuit
 */
export function drawMarkings(context, view, grid, circuit) {
  if (circuit.wiring && view.cell >= MIN_WIRED_CELL) drawWires(context, view, grid, circuit.wiring);
  if (circuit.district) drawDistricts(context, view, grid, circuit.district, circuit.rule !== "single");
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Grid} grid
 * @param {number[]} wiring
 */
function drawWires(context, view, grid, wiring) {
  const { left, top, right, bottom } = view.visible();
  const [hub, arm] = [view.cell * 0.09, view.cell * 0.31];
  Object.assign(context, { lineCap: "round", lineWidth: Math.max(1, view.cell * 0.055) });
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      if (isHole(wiring, grid, { x, y })) continue;
      const [at, wires] = [view.toElement({ x: x + 0.5, y: y + 0.5 }), wiresOf(wiring, grid, { x, y })];
      context.fillStyle = grid.isLit(x, y) ? INK.lit : INK.dark;
      context.strokeStyle = context.fillStyle;
      context.beginPath();
      context.arc(at.x, at.y, hub, 0, 2 * Math.PI);
      if (wires.some(({ dx, dy }) => !dx && !dy)) context.fill();
      for (const { dx, dy } of wires.filter(({ dx, dy }) => dx || dy)) {
        const [from, to] = [hub / Math.hypot(dx, dy), dx && dy ? arm * 0.87 : arm];
        context.moveTo(at.x + dx * from, at.y + dy * from);
        context.lineTo(at.x + dx * to, at.y + dy * to);
      }
      context.stroke();
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {Grid} grid
 * @param {number} side
 * @param {boolean} inPlay whether a dark district is done
 */
function drawDistricts(context, view, grid, side, inPlay) {
  const { left, top, right, bottom } = view.visible();
  const size = side * view.cell;
  const [done, ticks, walls] = [new Path2D(), new Path2D(), new Path2D()];
  for (let y = top - (top % side); y < bottom; y += side) {
    for (let x = left - (left % side); x < right; x += side) {
      const at = view.toElement({ x, y });
      walls.rect(at.x, at.y, size, size);
      if (!inPlay || !grid.isDark({ left: x, top: y, right: x + side, bottom: y + side })) continue;
      done.rect(at.x, at.y, size, size);
      if (size < 16) continue;
      ticks.moveTo(at.x + size * 0.36, at.y + size * 0.51);
      ticks.lineTo(at.x + size * 0.46, at.y + size * 0.61);
      ticks.lineTo(at.x + size * 0.65, at.y + size * 0.4);
    }
  }
  Object.assign(context, {
    fillStyle: DONE,
    strokeStyle: "#5fe3a1",
    lineCap: "round",
    lineJoin: "round",
    lineWidth: Math.max(1, size * 0.035),
  });
  context.fill(done);
  context.stroke(ticks);
  Object.assign(context, { strokeStyle: "#7d84c7", lineWidth: Math.max(0.4, Math.min(4, view.cell * 0.1)) });
  context.stroke(walls);
}

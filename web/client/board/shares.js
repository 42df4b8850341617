// Shares as they are drawn on a board and spoken: a wall around each, its owner's initial on it, and a veil over what is
// out of sight.
/** @import { Viewport } from "./viewport.js" */
import { phrase } from "../lib/words.js";
import { lampShape, PANEL } from "./lamps.js";

/** @typedef {{ name: string, initial: string, color: string, own: boolean }} Holder */
/**
 * Each list has an entry for each cell, row by row.
 * @typedef {object} Shares
 * @property {(Holder | undefined)[]} owners
 * @property {number[]} [inSight] 1 for each light that this viewer sees, if not all
 * @property {Holder[][]} [viewers] who sees each light, for a spectator
 */

/** Smaller cells than this have no room for a letter. */
const MIN_LETTERED_CELL = 26;
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Viewport} view
 * @param {Shares} shares
 */
export function drawShares(context, view, { owners, inSight, viewers }) {
  const { cell, columns } = view;
  /** @type {Map<Holder, Path2D>} */
  const walls = new Map();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
  for (const [i, owner] of owners.entries()) {
    const [x, y] = [i % columns, Math.floor(i / columns)];
    const at = view.toElement({ x, y });
    if (inSight?.[i] === 0) drawVeil(context, at, cell);
    if (!owner) continue;
    const isOwn = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      x + dx >= 0 && x + dx < columns && owners[(y + dy) * columns + x + dx] === owner;
    walls.set(owner, walls.get(owner) ?? new Path2D());
    addWalls(walls.get(owner), at, cell, isOwn);
    if (!owner.own) drawInitial(context, { x: at.x + cell * 0.25, y: at.y + cell * 0.25 }, cell, owner);
    for (const [n, viewer] of (viewers?.[i] ?? []).filter((each) => each !== owner).entries())
      drawEye(context, { x: at.x + cell * (0.78 - n * 0.19), y: at.y + cell * 0.78 }, cell, viewer);
  }
  for (const [{ color, own }, wall] of walls) {
    context.setLineDash(own ? [] : [cell * 0.1, cell * 0.1]);
    Object.assign(context, { strokeStyle: color, lineWidth: Math.max(1.5, cell * (own ? 0.075 : 0.03)) });
    context.stroke(wall);
  }
  context.setLineDash([]);
}

/**
 * Walls lie a little inside their share, so that two neighbours' both show.
 * @param {Path2D | undefined} path
 * @param {{ x: number, y: number }} at the cell's corner
 * @param {number} cell
 * @param {(dx: number, dy: number) => boolean} isOwn whether the cell at that offset is in the same share
 */
function addWalls(path, at, cell, isOwn) {
  const inset = 0.045;
  for (const [dx, dy] of SIDES.filter(([x, y]) => !isOwn(x, y))) {
    const [from, to] = [-1, 1].map((way) => {
      const [ax, ay] = [-dy * way, dx * way];
      const length = 0.5 + (!isOwn(ax, ay) ? -inset : isOwn(ax + dx, ay + dy) ? inset : 0);
      const [x, y] = [0.5 + dx * (0.5 - inset) + ax * length, 0.5 + dy * (0.5 - inset) + ay * length];
      return { x: at.x + x * cell, y: at.y + y * cell };
    });
    path?.moveTo(from.x, from.y);
    path?.lineTo(to.x, to.y);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }} at the cell's corner
 * @param {number} cell
 */
function drawVeil(context, at, cell) {
  context.beginPath();
  lampShape(context, at.x - cell * 0.02, at.y - cell * 0.02, cell * 1.04);
  context.fillStyle = PANEL;
  context.fill();
  setLettering(context, cell * 0.34, "#6a70a3");
  context.fillText("?", at.x + cell / 2, at.y + cell * 0.54);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} color
 */
function setLettering(context, size, color) {
  context.font = `800 ${size}px ui-rounded, Inter, system-ui, sans-serif`;
  context.fillStyle = color;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }} at its middle
 * @param {number} cell
 * @param {Holder} holder
 */
function drawInitial(context, { x, y }, cell, { color, initial }) {
  const radius = Math.min(10, cell * 0.135);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: color, strokeStyle: PANEL, lineWidth: 1.5 });
  context.stroke();
  context.fill();
  setLettering(context, radius * 1.4, PANEL);
  if (cell >= MIN_LETTERED_CELL) context.fillText(initial, x, y + radius * 0.08, radius * 1.7);
}

/**
 * Says that someone besides its owner sees a light.
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }} at its middle
 * @param {number} cell
 * @param {Holder} holder
 */
function drawEye(context, { x, y }, cell, { color, initial }) {
  setLettering(context, Math.min(15, cell * 0.22), color);
  Object.assign(context, { strokeStyle: PANEL, lineWidth: 3 });
  context.strokeText(initial, x, y, cell * 0.19);
  context.fillText(initial, x, y, cell * 0.19);
}

/**
 * Whose a cell is, and for a spectator, who sees it.
 * @param {Shares} shares
 * @param {number} cell its index
 */
export function describeOwner({ owners, viewers }, cell) {
  const owner = owners[cell];
  if (!owner) return "";
  const whose = owner.own ? phrase("shares.yours") : phrase("shares.of", { name: owner.name });
  return viewers
    ? `; ${whose}; ${phrase("shares.seenBy", { names: viewers[cell].map(({ name }) => name).join(", ") })}`
    : `; ${whose}`;
}

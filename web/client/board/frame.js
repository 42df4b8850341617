/** @import { Area } from "../game/circuit.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Board } from "./board.js" */
import { h, oncePerFrame } from "../lib/dom.js";
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { iconButton } from "../ui/controls.js";
import { contextOf, PANEL } from "./lamps.js";

const MAP_PIXELS = 256;
const MAP_EVERY_MS = 60;
const ZOOM_STEP = 1.5;

/**
 * Fits a board into whatever room the frame is given, and adds zoom buttons and a minimap to one that is
 * too large for it.
 * @param {Board} board
 */
export function boardFrame(board) {
  /** @type {(Cell & { color: string })[]} */
  let people = [];
  /** @type {(Area & { color: string })[]} */
  let areas = [];
  const map = h("canvas", { class: "minimap", "aria-hidden": true });
  /** @param {number} factor */
  const zoom = (factor) => () => board.moveView((view) => view.zoom(factor));
  const tools = h(
    "div",
    { class: "zoom" },
    iconButton("plus", phrase("board.zoomIn"), zoom(ZOOM_STEP)),
    iconButton("minus", phrase("board.zoomOut"), zoom(1 / ZOOM_STEP)),
    iconButton("fit", phrase("board.whole"), zoom(0)),
  );
  const element = h("div", { class: "board-frame" }, board, map, tools);

  const drawMap = oncePerFrame(() => {
    const { view } = board;
    tools.hidden = !view.zoomable;
    map.hidden = !view.zoomable || !view.zoomedIn;
    if (map.hidden) return;
    const scale = MAP_PIXELS / Math.max(view.columns, view.rows);
    const [width, height] = [view.columns, view.rows].map((cells) => Math.max(16, Math.round(cells * scale)));
    if (map.width !== width || map.height !== height) Object.assign(map, { width, height });
    const [across, down] = [width / view.columns, height / view.rows];
    const context = contextOf(map);
    Object.assign(context, { fillStyle: PANEL, globalAlpha: 1, imageSmoothingEnabled: false });
    context.fillRect(0, 0, width, height);
    context.globalAlpha = people.length > 50 ? 0.3 : 0.6;
    context.drawImage(board.lamps.bitmap(), 0, 0, width, height);
    context.globalAlpha = 1;
    for (const { left, top, right, bottom, color } of areas) {
      context.fillStyle = color;
      context.fillRect(left * across, top * down, (right - left) * across, (bottom - top) * down);
    }
    const dot = people.length > 300 ? 4 : people.length > 50 ? 7 : 12;
    for (const { x, y, color } of people) {
      context.fillStyle = color;
      context.fillRect(x * across - dot / 2, y * down - dot / 2, dot, dot);
    }
    const { left, top, right, bottom } = view.visible();
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 4 });
    context.strokeRect(left * across, top * down, (right - left) * across, (bottom - top) * down);
  });
  const refreshMap = throttle(MAP_EVERY_MS, drawMap);
  board.addEventListener("draw", refreshMap);
  tools.hidden = true;
  map.hidden = true;

  /** @param {PointerEvent} event */
  const jump = (event) => {
    if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
    if (!map.hasPointerCapture(event.pointerId)) return;
    const [x, y] = [event.offsetX / map.clientWidth, event.offsetY / map.clientHeight];
    board.moveView((view) => view.centreOn({ x: x * view.columns, y: y * view.rows }));
  };
  map.addEventListener("pointerdown", jump);
  map.addEventListener("pointermove", jump);

  return {
    element,
    /** @param {typeof people} everyone drawn on the minimap */
    showPeople(everyone) {
      people = everyone;
      refreshMap();
    },
    /** @param {typeof areas} coloured drawn on the minimap, under the people */
    showAreas(coloured) {
      areas = coloured;
      refreshMap();
    },
  };
}

/** @import { Step } from "../protocol/types.js" */
/** @import { Timeline } from "./timeline.js" */
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { progressGraph } from "../room/graph.js";

/** A longer round's graph is costly, and its cursor is moved less often. */
const LONG_ROUND = 2000;

/**
 * The whole round's presses to go, with a cursor at the moment shown.
 * @param {Timeline} timeline
 */
export function graphView(timeline) {
  const { replay, moves, par, duration } = timeline;
  if (!replay.to_go) return undefined;
  const graph = progressGraph();
  const lines = timeline.lanes.map(({ racer }) => racer ?? { seat: 0, name: phrase("replay.theBoard") });
  /** @type {Step[]} */
  const steps = moves.map(({ ms, lane, x, y, toGo = 0 }) => [ms, lane.racer?.seat ?? 0, x, y, toGo]);
  const draw = () => graph.render({ start: par, exact: replay.to_go_exact, steps }, lines, duration, timeline.ms);
  return { element: graph.element, update: throttle(moves.length > LONG_ROUND ? 1000 : 30, draw) };
}

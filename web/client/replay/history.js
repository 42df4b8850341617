/** @import { Timeline } from "./timeline.js" */
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { progressGraph } from "../room/graph.js";

/** A longer round's graph is costly, and its cursor is moved less often. */
const LONG_ROUND = 2000;

/**
 * The whole round's progress, with a cursor at the moment shown.
 * @param {Timeline} timeline
 */
export function graphView(timeline) {
  const { replay, moves, par, duration } = timeline;
  if (!replay.to_go) return undefined;
  const graph = progressGraph();
  const lines = timeline.lanes.map(({ racer }) => racer ?? { seat: 0, name: phrase("replay.theBoard") });
  const presses = moves.map((move) => ({
    toGo: 0,
    percent: 0,
    wasted: false,
    ...move,
    seat: move.lane.racer?.seat ?? 0,
  }));
  const course = { goal: replay.goal, start: par, exact: replay.to_go_exact, presses };
  const draw = () => graph.render(course, lines, duration, timeline.ms);
  return { element: graph.element, update: throttle(moves.length > LONG_ROUND ? 1000 : 30, draw) };
}

/** @import { Session } from "../game/session.js" */
import { throttle } from "../lib/render.js";
import { progressGraph } from "./graph.js";
import { elapsedOf } from "./status.js";

const REDRAW_MS = 250;

/**
 * The graph of the race that a spectator is shown.
 * @param {Session} session
 */
export function raceGraph(session) {
  const graph = progressGraph();
  const render = throttle(REDRAW_MS, () => {
    const { mirror } = session;
    if (!mirror?.scores.detail) return;
    const { goal, players } = mirror.room;
    const racers = players.filter((player) => player.racing);
    graph.render({ goal, ...mirror.scores.detail }, racers, elapsedOf(session, mirror));
  });
  return { element: graph.element, render };
}

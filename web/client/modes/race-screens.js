/** @import { Session } from "../game/session.js" */
/** @import { Result, Room } from "../game/types.js" */
/** @import { Panels, Screens } from "./screens.js" */
import { h } from "../lib/dom.js";
import { clock, ordinal, parText } from "../lib/format.js";
import { throttle } from "../lib/render.js";
import { progressGraph } from "../room/graph.js";
import { lobby } from "../room/lobby.js";
import { Racers } from "../room/racers.js";
import { elapsedOf } from "../room/status.js";
import { avatar, playerName } from "../ui/controls.js";

/** @type {Screens} */
export const raceScreens = {
  view({ room, me, shared }) {
    if (room.phase === "lobby") return "lobby";
    return shared || me?.racing || room.phase === "countdown" ? "board" : "racers";
  },
  panels,
  result,
};

/**
 * The ready check, the racers' boards and the graph.
 * @param {Session} session
 * @returns {Panels}
 */
function panels(session) {
  const [ready, racers, graph] = [lobby(session), new Racers(), progressGraph()];
  const drawGraph = throttle(250, () => {
    const { mirror } = session;
    if (!mirror?.progress) return;
    const racing = mirror.room.players.filter((player) => player.racing);
    graph.render(mirror.progress, racing, elapsedOf(session, mirror));
  });
  return {
    elements: [ready.element, racers.element, graph.element],
    focus: (view) => view === "lobby" && ready.focus(),
    render(mirror, view) {
      const { room, me, shared } = mirror;
      ready.render(mirror);
      const rivals = view === "board" && !shared && me?.racing === true && room.kind !== "daily";
      const onlooker = !shared && !me?.racing && !room.abandoned;
      racers.element.hidden = !(rivals || view === "racers" || (view === "result" && onlooker));
      racers.element.classList.toggle("rivals", rivals);
      // The strip of rivals can scroll, so a keyboard must be able to reach it.
      racers.element.tabIndex = rivals ? 0 : -1;
      if (!racers.element.hidden) racers.render(mirror, rivals ? me?.seat : undefined);
      graph.element.hidden = !mirror.progress || view === "board" || view === "lobby";
      if (!graph.element.hidden) drawGraph();
    },
  };
}

/** @param {Room} room */
function result(room) {
  if (room.abandoned) return [];
  /** @param {Result} result */
  const row = (result) =>
    h(
      "tr",
      {},
      h("td", {}, result.place ? ordinal(result.place) : "–"),
      h("th", { scope: "row" }, h("div", {}, avatar(result), playerName(result))),
      h("td", {}, result.status === "cleared" ? clock(result.time_ms ?? 0, true) : result.status ? "Forfeit" : "–"),
      h("td", {}, result.presses),
    );
  const head = ["Place", "Racer", "Time", "Presses"].map((name) => h("th", { scope: "col" }, name));
  return [
    h("table", { class: "order" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, room.results?.map(row))),
    h("p", { class: "muted note" }, room.par > 0 && `Par was ${parText(room)}.`, room.assisted && " A hint was taken."),
  ];
}

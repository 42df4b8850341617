/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Table } from "./table.js" */
import { h, reducedMotion } from "../lib/dom.js";
import { throttle } from "../lib/render.js";
import { editor } from "./editor.js";
import { progressGraph } from "./graph.js";
import { lobby } from "./lobby.js";
import { Racers } from "./racers.js";
import { result } from "./result.js";
import { elapsedOf } from "./status.js";
import { toolbar } from "./toolbar.js";

/** The last lights get this long to fade, and a last hasty tap to miss, before the win screen comes. */
const AFTERGLOW_MS = 600;

/**
 * Shows whichever of the board, the racers, the lobby and the result the room's phase calls for.
 * @param {Session} session
 * @param {Table} table
 * @param {HTMLElement} figures shown above a round in play
 */
export function stage(session, table, figures) {
  const racers = new Racers();
  const graph = progressGraph();
  const [ready, win, drawing, tools] = [
    lobby(session),
    result(session),
    editor(session, table.board),
    toolbar(session, table),
  ];
  const parts = [ready, win, racers, graph, table, drawing, tools].map((part) => part.element);
  const element = h("div", { class: "stage" }, figures, parts);
  let view = "";
  let playedAt = Number.NEGATIVE_INFINITY;

  const drawGraph = throttle(250, () => {
    const { mirror } = session;
    if (!mirror?.progress) return;
    const racing = mirror.room.players.filter((player) => player.racing);
    graph.render(mirror.progress, racing, elapsedOf(session, mirror));
  });

  /** @param {Mirror} mirror */
  function viewOf({ room, me, shared }) {
    if (room.phase === "playing") playedAt = performance.now();
    if (room.phase === "lobby") return "lobby";
    if (room.phase === "finished" && (reducedMotion() || performance.now() - playedAt > AFTERGLOW_MS)) return "result";
    return shared || me?.racing || room.phase === "countdown" ? "board" : "racers";
  }

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me, shared } = mirror;
    const next = viewOf(mirror);
    const underWay = next === "board" || next === "racers";
    table.element.hidden = next !== "board";
    for (const part of [table, ready, win, drawing, tools]) part.render(mirror);
    win.element.hidden = next !== "result";
    figures.hidden = !underWay || room.phase === "editing";
    if (!underWay) tools.element.hidden = true;

    const rivals = next === "board" && !shared && me?.racing === true && room.kind !== "daily";
    const onlooker = !shared && !me?.racing && !room.abandoned;
    racers.element.hidden = !(rivals || next === "racers" || (next === "result" && onlooker));
    racers.element.classList.toggle("rivals", rivals);
    // The strip of rivals can scroll, so a keyboard must be able to reach it.
    racers.element.tabIndex = rivals ? 0 : -1;
    if (!racers.element.hidden) racers.render(mirror, rivals ? me?.seat : undefined);
    graph.element.hidden = !mirror.progress || next === "board" || next === "lobby";
    if (!graph.element.hidden) drawGraph();

    if (next === view) return;
    view = next;
    element.dataset.view = view;
    // The focus follows the game, unless the player is typing or in a dialog.
    if (document.activeElement?.closest("dialog[open], input")) return;
    if (view === "board") {
      table.board.focus();
      // By the next frame, all that lies above the board has its size.
      requestAnimationFrame(() => table.element.scrollIntoView({ block: "nearest" }));
    } else if (view === "lobby") ready.focus();
    else if (view === "result") win.focus();
  }

  return { element, render };
}

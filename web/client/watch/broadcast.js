/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { Board } from "../board/board.js";
import { assign, fill, h, oncePerFrame, setText } from "../lib/dom.js";
import { rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { leadText } from "../room/lead.js";
import { raceGraph } from "../room/race-graph.js";
import { Racers } from "../room/racers.js";
import { showShares } from "../room/shares-layer.js";
import { statusBar } from "../room/status.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";
import { headlineOf } from "./headline.js";

const TICK_MS = 250;
const MAX_NAMED = 8;
const MAX_FLASHES = 8;
const NARROW_PX = 640;

/**
 * A room for those who only look on. It has no controls and no link, and fits the height that it is given.
 * @param {Session} session a spectator's
 */
export function broadcast(session) {
  const [status, racers, graph] = [statusBar(session), new Racers(), raceGraph(session)];
  const board = new Board({ label: phrase("watch.board") });
  const headline = h("p", { class: "headline" });
  const smallPrint = h("p", { class: "small-print" });
  const people = h("ul", { class: "people plain", "aria-label": phrase("roster.label") });
  const screen = h("div", { class: "screen" }, board, racers.element);
  const bar = h("div", { class: "bar card" }, status.title, headline, status.figures, smallPrint);
  const element = h(
    "div",
    { class: "broadcast" },
    h("h1", { class: "visually-hidden" }, phrase("connection.connecting")),
  );

  // The browser in OBS 30 has no container units, so the screen's size is measured here.
  new ResizeObserver(() => {
    assign(screen, { "--width": `${screen.clientWidth}px`, "--height": `${screen.clientHeight}px` });
    render();
  }).observe(screen);

  /** @param {Mirror} mirror */
  const renderPeople = ({ room }) => {
    const online = room.players.filter((player) => player.online);
    const named = online.slice(0, MAX_NAMED).map(({ seat, name, bot }) => ({ seat, name, bot }));
    rebuild(people, [named, online.length], () => [
      ...named.map((player) => h("li", {}, avatar(player), playerName(player))),
      online.length > MAX_NAMED && h("li", {}, phrase("watch.more", { n: online.length - MAX_NAMED })),
    ]);
  };

  const render = oncePerFrame(() => {
    const { mirror } = session;
    if (!mirror || !element.isConnected) return;
    const { room, shared } = mirror;
    const racing = shared || room.phase === "lobby" ? 0 : room.players.filter((player) => player.racing).length;
    if (!bar.parentNode) fill(element, bar, screen, people, graph.element);
    board.hidden = !shared;
    racers.element.hidden = racing === 0;
    people.hidden = racing > 0;
    graph.element.hidden = racing === 0 || !mirror.scores.detail;
    const rows = innerWidth < NARROW_PX ? Math.ceil(racing / 2) : racing > 5 ? 2 : 1;
    assign(screen, {
      "--fit-rows": rows || 1,
      "--fit-across": Math.ceil(racing / (rows || 1)) || 1,
      "--shape": room.width / room.height,
    });
    if (shared && mirror.board) board.show(mirror.board, mirror.circuit);
    showShares(board, mirror);
    if (racing) racers.render(mirror, session.gameTime());
    else renderPeople(mirror);
    graph.render();
    status.render(mirror, mirror.board ?? board.grid);
    const { title, note } = headlineOf(mirror, session.clock, session.link.state === "retrying");
    setText(headline, title || leadText(mirror, session.now()));
    setText(smallPrint, note);
  });

  session.on("change", render);
  session.on("message", (message) => {
    if (message.t !== "delta" || !session.mirror?.shared) return;
    for (const [seat, x, y] of message.presses.slice(-MAX_FLASHES)) {
      board.flash({ x, y, shape: "ring", color: seatColor(seat) });
    }
  });
  const clock = setInterval(() => (session.link.state === "closed" ? clearInterval(clock) : render()), TICK_MS);
  return element;
}

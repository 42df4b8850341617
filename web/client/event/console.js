/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { tabs } from "../compete/tabs.js";
import { carry, takeCarried } from "../lib/carry.js";
import { h, setText } from "../lib/dom.js";
import { clock, facts, secondsUntil } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { load } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { noWinnerNote, progressOf } from "../modes/event.js";
import { MODES } from "../modes/modes.js";
import { confirmed } from "../room/actions.js";
import { button, iconButton, linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";
import { racerBoards } from "./boards.js";
import { openHostMenu } from "./host-menu.js";
import { racersHere, whatNext } from "./racer.js";
import { bigScreen } from "./screen.js";

const EXTRA_MS = 30_000;

/**
 * The host's page: the controls, over either the big screen or every racer's board.
 * @param {Session} session
 * @param {HTMLElement} chat
 */
export function hostConsole(session, chat) {
  const [screen, boards] = [bigScreen(session), racerBoards(session)];
  // Nothing tells a projector from a phone, and the racers' boards must never go up on the wall unasked.
  /** @type {string} */
  let view = takeCarried("view", session.id) ?? "screen";
  addEventListener("pagehide", () => carry("view", session.id, view));
  const views = tabs(
    phrase("host.view"),
    [
      ["screen", phrase("host.screen")],
      ["racers", phrase("racers.label")],
    ],
    view,
    (chosen) => {
      view = chosen;
    },
  );
  const round = () => session.mirror?.room.round ?? 0;
  const start = button("", () => session.request({ t: "start" }), { class: "primary" });
  const endRound = () =>
    confirmed(
      session,
      { t: "end_round", round: round() },
      phrase("host.end.ask"),
      phrase("host.end.cost"),
      phrase("host.end"),
    )();
  const end = button(phrase("host.end"), endRound);
  const pause = button("", () => session.request({ t: session.mirror?.room.paused_at ? "resume" : "pause" }));
  const more = button(phrase("host.addTime", { n: EXTRA_MS / 1000 }), () =>
    session.request({ t: "add_time", round: round(), ms: EXTRA_MS }),
  );
  const standings = linkButton(phrase("standings.title"), "/", { class: "primary", icon: "trophy", target: "_blank" });
  const toGroup = linkButton(phrase("group.back"), "/");
  const menu = iconButton("more", phrase("menu.open"), () => session.mirror && openHostMenu(session, session.mirror), {
    class: "square",
  });
  const empty = h("p", { class: "muted note" }, phrase("host.empty"));
  const controls = h(
    "div",
    { class: "row host-controls" },
    start,
    standings,
    toGroup,
    pause,
    more,
    end,
    menu,
    empty,
    views,
  );
  const [title, state] = [h("h1"), h("p", { class: "muted" })];
  const own = h(
    "div",
    { class: "host-view" },
    h("div", { class: "stack" }, h("div", {}, title, state), boards.element),
    chat,
  );
  const element = h("div", { class: "host-console" }, controls, screen.element, own);
  let phase = "";

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room } = mirror;
    const { summary, over = false } = room;
    const between = room.phase === "lobby" || room.phase === "finished";
    if (room.phase !== phase) shield(controls);
    phase = room.phase;
    start.hidden = !between || over;
    start.disabled = !summary?.racers;
    empty.hidden = start.hidden || !start.disabled;
    setText(start, phrase("host.start", { n: room.round + Number(room.phase === "finished") }));
    standings.hidden = !over || !room.standings_id;
    standings.href = url(`/standings/${room.standings_id}`);
    toGroup.hidden = !over || !room.group;
    toGroup.href = url(`/g/${room.group}`);
    pause.hidden = between && !room.next_at && !room.paused_at;
    setText(pause, room.paused_at ? phrase("host.resume") : phrase("replay.pause"));
    more.hidden = room.phase !== "playing";
    end.hidden = more.hidden;

    screen.element.hidden = view !== "screen";
    own.hidden = !screen.element.hidden;
    boards.render(!own.hidden);
    if (own.hidden) return screen.render(mirror);
    const left = secondsUntil(room.starts_at + room.time_limit_ms, session.gameTime());
    setText(
      title,
      over
        ? MODES.event.round.outcome(room, undefined).title
        : facts(MODES.event.round.title(room), room.phase === "playing" && clock(left * 1000)),
    );
    const code =
      !over &&
      (room.locked ? phrase("status.locked") : !load().hideLinks && phrase("host.code", { code: room.code ?? "" }));
    setText(
      state,
      facts(
        summary && (room.phase === "playing" ? progressOf(summary) : racersHere(summary.racers)),
        code,
        noWinnerNote(room),
        room.next_at && whatNext(room, session.gameTime()),
      ),
    );
  }

  return { element, render };
}

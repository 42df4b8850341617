/** @import { Session } from "../game/session.js" */
/** @import { Boards, RacerBoard } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, canHover, h, setText } from "../lib/dom.js";
import { clock, facts, isolate, progressText } from "../lib/format.js";
import { keyedList, rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { pointsText, teamName } from "../modes/event.js";
import { confirmed, openActions } from "../room/actions.js";
import { button, field, playerName } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { MAX_NAME_LENGTH } from "../ui/header.js";
import { select } from "../ui/inputs.js";
import { teamColor } from "./leaders.js";

/**
 * The host's view of every racer and their board, a page at a time, with the stuck first.
 * @param {Session} session
 */
export function racerBoards(session) {
  /** 0 while the view is out of sight, which spares the server the work. */
  let page = 0;
  /** @type {Boards | undefined} */
  let latest;
  /** @param {number} wanted */
  const turnTo = (wanted) => {
    page = wanted;
    session.signal({ t: "page", page });
  };
  const list = h("ul", { class: "plain racer-boards", "aria-label": phrase("racers.label") });
  const show = keyedList(list, (/** @type {RacerBoard} */ { racer }) => String(racer), card);
  const tally = h("p", { class: "muted" });
  const [back, on] = [-1, 1].map((by) =>
    button(phrase(by < 0 ? "leaders.previous" : "leaders.next"), () => turnTo((latest?.page ?? 1) + by), {
      class: "small",
      hidden: true,
    }),
  );
  const element = h("div", { class: "stack" }, h("div", { class: "row pager" }, tally, back, on), list);

  /** @param {RacerBoard} shown */
  function card(shown) {
    const [who, state, board] = [h("span"), h("strong"), new Board({ label: "" })];
    const points = h("span", { class: "muted" });
    const choose = h("button", { type: "button", onclick: () => openRacer(session, shown) }, who, board, state, points);
    /** @param {RacerBoard} racer */
    const update = (racer) => {
      shown = racer;
      const name = session.mirror?.field.nameOf(racer) ?? racer.name;
      rebuild(who, [name], () => playerName({ name }));
      board.hidden = !racer.board;
      if (racer.board && session.mirror) board.show(Grid.fromRows(racer.board), session.mirror.room);
      assign(choose, { class: racer.stuck ? "stuck" : racer.status, "--seat": teamColor(racer.team) });
      setText(state, stateOf(racer, session.mirror?.room.goal ?? "first", latest?.exact ?? true));
      setText(points, facts(racer.team && teamName(racer.team), pointsText(racer.points)));
    };
    return { element: h("li", {}, choose), update };
  }

  session.on("message", (message) => {
    if (message.t === "welcome" && page > 0) turnTo(page);
    if (message.t === "boards") latest = message.boards;
  });

  /** @type {Boards | undefined} */
  let rendered;
  /** @param {boolean} visible */
  function render(visible) {
    if (visible !== page > 0) turnTo(Number(visible));
    if (!latest || latest === rendered || !visible) return;
    rendered = latest;
    const { pages, stuck, idle } = latest;
    // Under a mouse the order holds still, so that nobody is chosen by mistake.
    const order = [...list.children].map((item) => item.getAttribute("data-racer"));
    const held = canHover() && list.matches(":hover");
    const racers = held
      ? latest.racers.toSorted((a, b) => order.indexOf(`${a.racer}`) - order.indexOf(`${b.racer}`))
      : latest.racers;
    show(racers);
    for (const [index, { racer }] of racers.entries()) list.children[index].setAttribute("data-racer", `${racer}`);
    setText(
      tally,
      facts(
        racers.length === 0 && phrase("host.nobody"),
        stuck && phrase("host.stuckCount", { n: stuck }),
        idle && phrase("host.idleCount", { n: idle }),
        pages > 1 && phrase("host.page", { page: latest.page, pages }),
      ),
    );
    back.hidden = pages < 2;
    on.hidden = back.hidden;
    back.disabled = latest.page <= 1;
    on.disabled = latest.page >= pages;
  }

  return { element, render };
}

/**
 * @param {RacerBoard} racer
 * @param {string} goal
 * @param {boolean} exact
 */
function stateOf(racer, goal, exact) {
  const { board, status, time_ms, to_go, progress: percent, stuck, idle, offline, too_fast, unranked, out_in } = racer;
  const progress =
    status === "cleared"
      ? clock(time_ms ?? 0, true)
      : status
        ? phrase("racers.forfeited")
        : board && progressText(goal, { toGo: to_go, percent, exact });
  return facts(
    progress,
    offline ? phrase("roster.away") : idle ? phrase("host.idle") : stuck && phrase("host.stuck"),
    too_fast && phrase("host.tooFast"),
    out_in ? phrase("host.out") : unranked && phrase("host.unranked"),
  );
}

/**
 * @param {Session} session
 * @param {RacerBoard} racer
 */
function openRacer(session, racer) {
  const { id: player, muted, team } = racer;
  const [name, teams] = [isolate(session.mirror?.field.nameOf(racer) ?? racer.name), session.mirror?.room.teams];
  const rename = () => {
    const input = h("input", {
      value: racer.name,
      required: true,
      maxlength: MAX_NAME_LENGTH,
      autofocus: true,
      dir: "auto",
    });
    formDialog(name, [field(phrase("header.name"), input)], phrase("header.save"), () =>
      session.request({ t: "rename", player, name: input.value }),
    );
    input.select();
  };
  const move = () => {
    const choice = select(
      team ?? 1,
      Object.fromEntries(Array.from({ length: teams ?? 0 }, (_, i) => [i + 1, teamName(i + 1)])),
    );
    formDialog(name, [field(phrase("standings.team"), choice)], phrase("header.save"), () =>
      session.request({ t: "team", player, team: Number(choice.value) }),
    );
  };
  const cost = phrase("host.removeCost");
  openActions(name, [
    ["pencil", phrase("host.rename"), rename],
    Boolean(teams) && ["people", phrase("host.move"), move],
    [
      muted ? "sound" : "muted",
      phrase(muted ? "person.unmute" : "person.mute"),
      () => session.request({ t: "mute", player, on: !muted }),
    ],
    [
      "leave",
      phrase("person.remove"),
      confirmed(session, { t: "kick", player }, phrase("person.remove.ask", { name }), cost, phrase("person.remove")),
    ],
  ]);
}

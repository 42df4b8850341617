/** @import { ScreensOf } from "./screens.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */

import { aftermath, reuses } from "../compete/aftermath.js";
import { h, setText } from "../lib/dom.js";
import { names, secondsUntil, sentences } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { isAttempt } from "../modes/race.js";
import { openSettings } from "../room/change.js";
import { finisher, unfinishedBoard } from "../room/finish.js";
import { climb, nextRung } from "../room/ladder.js";
import { readyButton } from "../room/lobby.js";
import { awaitedIn, wantingRematch } from "../room/series.js";
import { trophy } from "../room/trophy.js";
import { button, disclosure, linkButton } from "../ui/controls.js";
import { shieldOnResize } from "../ui/shield.js";

/**
 * The win screen.
 * @param {Session} session
 * @param {ScreensOf} screensOf
 */
export function result(session, screensOf) {
  const heading = h("h2", { tabindex: -1 });
  const prize = h("div");
  const [details, extras, more] = [h("div", { class: "stack" }), h("div", { class: "row center" }), h("div")];
  const sidelines = h("div", { class: "row center" });
  const rest = disclosure(phrase("home.more"), sidelines);
  const next = readyButton(session, () => climb(session));
  const [wishes, timer] = [h("span", { role: "status" }), h("span")];
  const note = h("p", { class: "muted note" }, wishes, " ", timer);
  const element = h(
    "section",
    { class: "card panel result" },
    h("div", { class: "stack" }, h("div", { class: "result-head" }, prize, heading), details),
    h("div", { class: "stack" }, next.element, note, more, extras, rest),
  );
  shieldOnResize(element);
  /** @type {{ round: number, open: () => void } | undefined} */
  let finish;

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { result: room, me, leads } = mirror;
    if (!room) return;
    const rules = MODES[room.mode].round;
    setText(heading, rules.outcome(room, me).title);
    rebuild(prize, [room.round], () => trophy(room, me?.id));
    rebuild(details, [room.round, room.series?.over], () => screensOf(room.mode).result(room, me?.id));

    // The room may have gone on to its next round.
    const [now, goneOn] = [mirror.room, mirror.room.phase !== "finished"];
    const left = goneOn ? 0 : secondsUntil(room.next_at, session.gameTime());
    next.render(rules.nextLabel(room), left > 0 ? ` (${left})` : "");
    const rivalGone = room.kind === "match" && now.players.length < 2;
    const begunWithout = goneOn && now.phase !== "lobby" && !mirror.inPlay;
    if (isAttempt(room) || room.abandoned || rivalGone || begunWithout) next.element.hidden = true;
    const led = now.host_leads && !mirror.startsRounds && me && !goneOn && phrase("rules.nextIsHosts");
    if (led) next.element.hidden = true;
    const unrated = room.rated && room.series?.over && !next.element.hidden && phrase("result.unrated");
    const since = now.phase === "lobby" ? wish(now) : goneOn && phrase("result.begun");
    const rung = nextRung(mirror);
    const harderNext = rung && phrase("result.harder", rung);
    const rivalLeft = rivalGone && !room.series?.left && phrase("lobby.rivalLeft");
    const awaited = awaitedIn(now, session.gameTime());
    setText(wishes, sentences(since, led, harderNext, rivalLeft, unrated, awaited && `${awaited.who}.`));
    setText(timer, awaited?.until ?? "");
    note.hidden = !wishes.textContent;

    rebuild(more, [room.round, room.replay, room.series?.over], () => aftermath(room, me?.id));
    const replay = room.kind !== "daily" && room.replay;
    if (finish?.round !== room.round) {
      const board = unfinishedBoard(room, me?.id);
      finish = board && { round: room.round, open: finisher(session, room, board) };
    }
    const onward =
      goneOn && (now.phase === "lobby" ? phrase("result.toLobby") : next.element.hidden && phrase("result.toGame"));
    rebuild(extras, [onward, finish?.round], () => [
      onward && button(onward, () => session.moveOn(), { class: next.element.hidden ? "primary" : "small" }),
      finish && button(phrase("finish.open"), finish.open, { icon: "bulb", class: "small" }),
    ]);
    extras.hidden = !extras.firstChild;
    rebuild(sidelines, [replay, leads && mirror.betweenRounds, room.series?.over], () => [
      ...reuses(room, me?.id),
      replay &&
        linkButton(phrase("replay.title"), `/replay/${replay}`, { icon: "play", class: "small", target: "_blank" }),
      leads &&
        mirror.betweenRounds &&
        button(phrase("menu.change"), () => openSettings(session, mirror), { icon: "settings", class: "small" }),
    ]);
    rest.hidden = !sidelines.firstChild;
  }

  return { element, render, focus: () => heading.focus() };
}

/** @param {Room} room */
function wish(room) {
  const wanting = wantingRematch(room);
  return wanting.length > 0 && phrase("result.wish", { names: names(wanting), n: wanting.length });
}

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Player, Room } from "../protocol/types.js" */
import { h, setText } from "../lib/dom.js";
import { clock, isolate, names, ruleSummary, secondsUntil, sentences } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { load } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { isAttempt } from "../modes/race.js";
import { rulePicture } from "../rules/rule-picture.js";
import { avatar, button, linkButton, playerName } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { shieldOnResize } from "../ui/shield.js";
import { openSettings } from "./change.js";
import { openInvite } from "./invite.js";
import { leave } from "./leave.js";
import { openBots } from "./menu.js";
import { awaitedIn, whyCutShort } from "./series.js";

/** @param {Room} room */
function terms(room) {
  if (room.practice) return sentences(ruleSummary(room.rule), phrase("homework.terms"));
  const goal = room.goal === "fewest" ? phrase("lobby.fewest") : phrase("lobby.first");
  return sentences(
    isAttempt(room) && phrase("lobby.daily"),
    room.party && phrase("party.terms", { n: room.playlist?.length ?? 0 }),
    room.handicap && phrase("party.handicap"),
    room.kind !== "daily" &&
      !(room.party && room.goal === "first") &&
      (!isAttempt(room) || room.goal === "fewest") &&
      goal,
    ruleSummary(room.rule),
    !load().wonRules?.includes(room.rule) && phrase("intro.par"),
    phrase("lobby.limit", { time: clock(room.time_limit_ms) }),
    room.hide_boards && !isAttempt(room) && phrase("lobby.hidden"),
    room.hints && phrase("lobby.hints"),
    room.kind === "match" && room.round > 1 && !room.rated && phrase("lobby.unrated"),
  );
}

/** @param {Player} player */
function readiness(player) {
  const state =
    player.online && player.ready
      ? h("span", { class: "good" }, icon("check"), phrase("lobby.ready"))
      : h("span", { class: "muted" }, player.online ? phrase("lobby.notReady") : phrase("lobby.away"));
  const ping =
    player.online && player.ping_ms
      ? h("small", { class: "muted ping" }, phrase("unit.ms", { n: player.ping_ms }))
      : undefined;
  return h("li", {}, avatar(player), playerName(player), ping, state);
}

/**
 * Whom the lobby waits for.
 * @param {Mirror} mirror
 */
function waitingFor({ room, me }) {
  const others = room.players.filter((player) => player !== me);
  const away = others.filter((player) => !player.online);
  const unready = others.filter((player) => player.online && !player.ready);
  if (room.kind === "match" && others.length === 0) return phrase("lobby.rivalLeft");
  if (!isAttempt(room) && room.players.length - away.length < 2) {
    // The heading names whom a series waits for.
    if (away.some((player) => player.forfeits_at)) return "";
    return room.kind && away.length > 0 ? phrase("lobby.awaited", { names: names(away) }) : phrase("lobby.needsRival");
  }
  const host = room.host_starts && me?.ready && others.find(({ id }) => id === room.host);
  if (host) return phrase("event.waiting", { name: isolate(host.name) });
  return me?.ready && unready.length > 0 ? phrase("lobby.unready", { names: names(unready) }) : "";
}

/**
 * How long the lobby will wait, or else how long this player has.
 * @param {Room} room
 * @param {number} now
 * @param {number} waitedMs
 */
function howLong(room, now, waitedMs) {
  const n = secondsUntil(room.next_at, now);
  if (n > 0) return room.kind ? phrase("lobby.roomWaits", { n }) : phrase("lobby.startsIn", { n });
  const awaited = awaitedIn(room, now);
  if (awaited) return awaited.until;
  return waitedMs > 0 ? phrase("lobby.waited", { time: clock(waitedMs) }) : "";
}

/**
 * @param {Mirror} mirror
 * @param {number} now
 */
function titleOf({ room, me, roundRules }, now) {
  if (room.series?.left) return roundRules.outcome(room, me).title;
  return awaitedIn(room, now)?.who ?? phrase("lobby.title");
}

/**
 * The button that says this player is ready. It keeps the focus once it has been pressed.
 * @param {Session} session
 * @param {() => Promise<void>} [ask] asks the room for its next round
 */
export function readyButton(session, ask = () => session.request({ t: "ready" })) {
  const goOn = async () => {
    const { me, room } = session.mirror ?? {};
    // On a shared board, someone else may have begun the next round already.
    if (!me?.ready && (room?.phase === "lobby" || room?.phase === "finished")) await ask();
    session.moveOn();
  };
  const element = button("", goOn, { class: "primary large" });
  /**
   * @param {string} label
   * @param {string} [suffix]
   */
  const render = (label, suffix = "") => {
    const me = session.mirror?.me;
    element.hidden = !me;
    element.ariaDisabled = String(me?.ready === true);
    setText(element, (me?.ready ? phrase("lobby.youReady") : label) + suffix);
  };
  return { element, render };
}

/**
 * A race's ready check.
 * @param {Session} session
 */
export function lobby(session) {
  const heading = h("h2", { tabindex: -1 });
  const why = h("p", { class: "note" });
  const about = h("div", { class: "help-rule" });
  const list = h("ul", { class: "plain ready-list" });
  const ready = readyButton(session);
  const [waiting, timer] = [h("span", { role: "status" }), h("span")];
  const note = h("p", { class: "muted note" }, waiting, " ", timer);
  const start = button(phrase("lobby.start"), () => session.request({ t: "start" }), { icon: "play" });
  let readyAt = 0;
  let bots = 0;
  const extras = h("div", { class: "row center" });
  const element = h(
    "section",
    { class: "card panel lobby" },
    h("div", { class: "stack" }, heading, why, about, list),
    h("div", { class: "stack" }, ready.element, start, note, extras),
  );
  shieldOnResize(element);

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me, isHost, leads } = mirror;
    readyAt = room.phase === "lobby" && me?.ready ? readyAt || performance.now() : 0;
    if (room.phase !== "lobby") return;
    rebuild(about, [terms(room)], () => [rulePicture(room.rule), h("p", { class: "muted" }, terms(room))]);
    rebuild(list, room.players, () => room.players.map(readiness));
    ready.render(phrase("lobby.ready"));
    start.hidden = !mirror.startsRounds || !room.host_starts;
    start.disabled = room.players.filter((player) => player.ready && player.online).length < 2;
    setText(heading, titleOf(mirror, session.gameTime()));
    setText(why, whyCutShort(room, me?.id));
    why.hidden = !why.textContent;
    setText(waiting, waitingFor(mirror));
    setText(timer, howLong(room, session.gameTime(), readyAt && performance.now() - readyAt));
    // Whoever has just added a bot has nothing left to do but get ready.
    const seatedBots = room.players.filter((player) => player.bot).length;
    if (isHost && seatedBots > bots && !document.activeElement?.closest("dialog[open], input")) ready.element.focus();
    bots = seatedBots;
    const rematch = me && room.kind === "match" && room.round > 1 && !room.rated;
    const free = room.players.length < room.seats && !room.kind;
    rebuild(extras, [isHost, leads, free, me?.id, rematch], () => [
      rematch &&
        linkButton(phrase("match.newOpponent"), `/match?search=${room.pool}`, { icon: "bolt", class: "small" }),
      me && free && button(phrase("lobby.invite"), () => openInvite(session), { icon: "link", class: "small" }),
      isHost && free && button(phrase("menu.addBot"), () => openBots(session), { icon: "bot", class: "small" }),
      leads && button(phrase("menu.change"), () => openSettings(session, mirror), { icon: "settings", class: "small" }),
      room.challenge && linkButton(phrase("challenge.later"), `/c/${room.challenge}`, { class: "small" }),
      me &&
        !room.challenge &&
        button(phrase("menu.leave.verb"), () => leave(session, mirror), { icon: "leave", class: "small" }),
    ]);
  }

  return {
    element,
    render,
    focus: () => (ready.element.hidden ? heading : ready.element).focus({ preventScroll: true }),
  };
}

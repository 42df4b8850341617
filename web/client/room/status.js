/** @import { Grid } from "../game/grid.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../game/types.js" */
import { h, setText, setTitle } from "../lib/dom.js";
import { amount, boardTitle, clock, parText } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { playerName } from "../ui/controls.js";

const KINDS = { match: "Quick match", daily: "Daily board", ghost: "Ghost race" };

/** @param {Mirror} mirror */
function gameName({ room, roundRules }) {
  if (room.phase === "editing") return "Editor";
  return (room.kind && KINDS[room.kind]) ?? roundRules.title(room);
}

/** @param {string} name */
function figure(name) {
  const [term, value] = [h("dt", { class: "eyebrow" }, name), h("dd", { "data-figure": name.toLowerCase() })];
  return { term, value, element: h("div", {}, term, value) };
}

/**
 * The room's title and the round's figures.
 * @param {Session} session
 */
export function statusBar(session) {
  const title = h("div", { class: "room-title" });
  const series = h("p", { class: "series" });
  const [time, made, par, lit] = ["Time", "Presses", "Par", "Lit"].map(figure);
  const figures = h("dl", { class: "figures-bar" }, time.element, made.element, par.element, lit.element);

  /** @param {Mirror} mirror */
  function renderTitle(mirror) {
    const { room, me } = mirror;
    const [name, delayMs] = [gameName(mirror), mirror.roundRules.spectatorDelayMs(room)];
    const delay = delayMs ? `, ${delayMs / 1000} s behind` : "";
    const badges = [
      !me && `Watching${delay}`,
      room.round > 1 && `Round ${room.round}`,
      room.rated && "Rated",
      room.assisted && "Assisted",
      room.locked && !room.kind && "Locked",
    ];
    rebuild(title, [name, boardTitle(room), badges], () => {
      setTitle(`${name}, ${boardTitle(room)}`);
      return [
        h("h1", {}, name, " ", h("span", { class: "muted" }, boardTitle(room))),
        ...badges.map((text) => text && h("span", { class: "badge" }, text)),
      ];
    });
  }

  /** @param {Room} room */
  function renderSeries(room) {
    series.hidden = !room.series;
    if (series.hidden) return;
    const score = room.players.map(({ name, bot, wins = 0 }) => ({ name, bot, wins }));
    const leaders = score.length > 2 ? score.sort((a, b) => b.wins - a.wins).slice(0, 3) : score;
    rebuild(series, [leaders, room.best_of], () => [
      h("span", { class: "muted" }, `Best of ${room.best_of}`),
      ...leaders.map((each) => h("span", {}, playerName(each), h("b", {}, each.wins))),
    ]);
  }

  /**
   * @param {Mirror} mirror
   * @param {Grid} shown
   */
  function render(mirror, shown) {
    const { room, me, shared } = mirror;
    renderTitle(mirror);
    renderSeries(room);
    const elapsed = elapsedOf(session, mirror);
    const left = room.time_limit_ms - elapsed;
    const counting = mirror.roundRules.countsDown(mirror, left);
    setText(time.term, counting ? "Left" : "Time");
    setText(time.value, clock(counting ? left + 999 : me?.time_ms || elapsed));
    const confirmed = shared ? room.players.reduce((sum, player) => sum + player.presses, 0) : (me?.presses ?? 0);
    made.element.hidden = lit.element.hidden = !shared && !me?.racing;
    setText(made.value, amount(confirmed + session.pendingPresses().length));
    setText(par.value, room.par ? parText(room) : "–");
    setText(lit.value, room.phase === "countdown" ? "–" : amount(shown.litCount()));
  }

  return { title, series, figures, render };
}

/**
 * How long the round has run, by the server's clock.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function elapsedOf(session, { room }) {
  return room.starts_at ? Math.max(0, (room.finished_at || session.now()) - room.starts_at) : 0;
}

/** @import { Grid } from "../game/grid.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */

import { districtsOf } from "../game/districts.js";
import { h, setText } from "../lib/dom.js";
import { boardTitle, clock, isolate, parText } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { setTitle } from "../lib/title.js";
import { amount, findPhrase, phrase } from "../lib/words.js";
import { playerName } from "../ui/controls.js";

/** @param {Mirror} mirror */
function gameName({ room, roundRules }) {
  if (room.phase === "editing") return phrase("way.editor");
  if (room.practice) return phrase("group.kind.homework");
  if (room.party && room.title) return isolate(room.title);
  return findPhrase(`kind.${room.kind}`) ?? roundRules.title(room);
}

/**
 * @param {Room} room
 * @param {number} n the round's number
 */
function roundBadge({ shares, party, playlist = [], rounds, streak = 0, phase }, n) {
  if (shares) return streak > 0 && phase !== "finished" && phrase("challenge.boardNumber", { n: streak + 1 });
  if (party) return `${Math.max(1, n)}/${playlist.length}`;
  return n > 1 && !rounds && phrase("status.round", { n });
}

/** @param {"time" | "presses" | "par" | "lit"} name */
function figure(name) {
  const [term, value] = [h("dt", { class: "eyebrow" }, phrase(`status.${name}`)), h("dd", { "data-figure": name })];
  return { term, value, element: h("div", {}, term, value) };
}

/**
 * The room's title and the round's figures.
 * @param {Session} session
 */
export function statusBar(session) {
  const title = h("div", { class: "room-title" });
  const series = h("p", { class: "series" });
  const [time, made, par, lit] = /** @type {const} */ (["time", "presses", "par", "lit"]).map(figure);
  const figures = h("dl", { class: "figures-bar" }, time.element, made.element, par.element, lit.element);

  /** @param {Mirror} mirror */
  function renderTitle(mirror) {
    const { me } = mirror;
    const room = mirror.result ?? mirror.room;
    // An event has no board of its own until its first round.
    const board = room.rounds && room.phase === "lobby" ? "" : boardTitle(room);
    const [name, delayMs] = [gameName(mirror), mirror.roundRules.spectatorDelayMs(room)];
    const between = room.phase === "finished" || room.series?.over;
    const round = room.series ? room.series.played + (between ? 0 : 1) : room.round;
    const badges = [
      !me && (delayMs ? phrase("status.delayed", { n: delayMs / 1000 }) : phrase("status.watching")),
      roundBadge(room, round),
      (room.challenge_boards ?? 0) > 1 && `${room.challenge_board}/${room.challenge_boards}`,
      room.rated && phrase("status.rated"),
      room.assisted && phrase("status.assisted"),
      room.locked && !room.kind && phrase("status.locked"),
    ];
    rebuild(title, [name, board, badges], () => {
      setTitle(board ? `${name}, ${board}` : name);
      return [
        h("h1", {}, name, " ", h("span", { class: "muted" }, board)),
        h(
          "p",
          { class: "badges" },
          badges.map((text) => text && h("span", { class: "badge" }, text)),
        ),
      ];
    });
  }

  /** @param {Room} room */
  function renderSeries(room) {
    // A party's result has its whole standings.
    series.hidden = !room.series || Boolean(room.party && (room.phase === "finished" || room.series.played === 0));
    if (series.hidden) return;
    // A series lists its racers from its first countdown on.
    const tallies = room.party ? room.series?.points?.map((row) => ({ ...row, wins: row.points })) : room.series?.wins;
    const score = (tallies ?? room.players).map(({ id, name, wins = 0 }) => ({
      name,
      bot: room.players.find((player) => player.id === id)?.bot,
      wins,
    }));
    const leaders = score.length > 2 ? score.sort((a, b) => b.wins - a.wins).slice(0, 3) : score;
    rebuild(series, [leaders, room.best_of], () => [
      !room.party && h("span", { class: "muted" }, phrase("settings.best_of.n", { n: room.best_of })),
      ...leaders.map((each) => h("span", {}, playerName(each), h("b", {}, amount(each.wins)))),
    ]);
  }

  /**
   * @param {Mirror} mirror
   * @param {Grid} shown
   */
  function render(mirror, shown) {
    const { room, me, shared } = mirror;
    renderTitle(mirror);
    renderSeries(mirror.result ?? room);
    const elapsed = elapsedOf(session, mirror);
    const left = room.time_limit_ms - elapsed;
    const counting = mirror.roundRules.countsDown(mirror, left);
    setText(time.term, counting ? phrase("status.left") : phrase("status.time"));
    setText(time.value, clock(counting ? left + 999 : me?.time_ms || elapsed));
    const confirmed = shared ? mirror.totalPresses : (me?.presses ?? 0);
    time.element.hidden = Boolean(room.practice);
    made.element.hidden = !shared && !me?.racing;
    lit.element.hidden = made.element.hidden;
    setText(made.value, amount(confirmed + session.pendingPresses().length));
    setText(par.value, room.par ? parText(room) : "–");
    const districts = room.district ? districtsOf(shown, room.district) : undefined;
    setText(
      lit.term,
      districts ? phrase("city.districts") : mirror.sight ? phrase("shares.seen") : phrase("status.lit"),
    );
    const remaining = districts ? districts.filter(({ done }) => !done).length : shown.litCount();
    setText(lit.value, room.phase === "countdown" || me?.waits ? "–" : amount(remaining));
  }

  return { title, series, figures, render };
}

/**
 * How long the round has run, by the server's clock.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function elapsedOf(session, { room }) {
  return room.starts_at ? Math.max(0, (room.finished_at || session.gameTime()) - room.starts_at) : 0;
}

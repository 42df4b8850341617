/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { ScoredPress } from "../game/scoresheet.js" */
/** @import { Player } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, h, setText } from "../lib/dom.js";
import { clock, percent, presses, progressText, secondsUntil } from "../lib/format.js";
import { keyedList, rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";

const TRAIL = 12;

/** @typedef {{ mirror: Mirror, player: Player, made: ScoredPress[], now: number }} Racer */

/** The racers' boards side by side, each with how far its racer has come where the viewer may know. */
export class Racers {
  element = h("ul", { class: "plain racers", "aria-label": phrase("racers.label") });
  #show = keyedList(
    this.element,
    (/** @type {Racer} */ { player }) => `${player.seat} ${player.id} ${player.name}`,
    card,
  );

  /**
   * @param {Mirror} mirror
   * @param {number} now the server's time
   * @param {number} [except] a seat to leave out
   */
  render(mirror, now, except) {
    const players = mirror.room.players.filter(({ racing, seat }) => racing && seat !== except);
    const all = mirror.scores.detail?.presses ?? [];
    assign(this.element, {
      "--across": players.length > 4 ? Math.min(6, Math.max(4, Math.ceil(players.length / 2))) : players.length || 1,
    });
    this.#show(
      players.map((player) => ({ mirror, player, now, made: all.filter(({ seat }) => seat === player.seat) })),
    );
  }
}

/** @param {Racer} racer */
function card({ player: first }) {
  const board = new Board({ label: phrase("racers.board", { name: first.name }) });
  const veil = h("div", { class: "veil" });
  const [wins, status, distance] = [h("span", { class: "badge wins" }), h("span"), h("strong")];
  const leads = h("span", { class: "badge leads" }, phrase("racers.leads"));
  const meter = h("span", { class: "meter" });
  const trail = h("span", { class: "trail", role: "img" });
  const element = h(
    "li",
    { "--seat": seatColor(first.seat) },
    h("div", { class: "who" }, avatar(first), playerName(first), wins),
    h("div", { class: "copy" }, board, veil, leads),
    meter,
    h("div", { class: "figures" }, distance, status),
    trail,
  );

  /** @param {Racer} racer */
  function update({ mirror, player, made, now }) {
    const { room, scores } = mirror;
    const run = { percent: player.status === "cleared" ? 100 : scores.percentOf(player.seat) };
    board.show(mirror.racerBoards.get(player.seat) ?? new Grid(room.width, room.height), room);
    board.ariaHidden = String(player.hidden === true);
    veil.hidden = !player.hidden;
    setText(veil, room.hide_boards ? percent(run.percent / 100) : "?");
    wins.hidden = !room.series || Boolean(room.party);
    setText(wins, phrase("racers.wins", { n: player.wins ?? 0 }));
    setText(status, statusOf(player, room.starts_at, now));

    leads.hidden = mirror.leader !== player;

    const detail = player.hidden ? undefined : scores.detail;
    meter.hidden = !detail && !(player.hidden && room.hide_boards);
    distance.hidden = !detail;
    trail.hidden = !detail;
    assign(meter, { "--share": run.percent / 100 });
    if (!detail) return board.setMarks("last", []);
    const last = made.at(-1);
    setText(distance, progressText(room.goal, { ...run, toGo: last?.toGo ?? detail.start, exact: detail.exact }));
    rebuild(trail, [room.round, made.length, last?.toGo], () => {
      trail.ariaLabel = phrase("racers.wasted", { presses: presses(made.filter(({ wasted }) => wasted).length) });
      board.setMarks("last", last ? [markOf(last)] : []);
      return made.slice(-TRAIL).map(({ wasted }) => h("i", { class: wasted ? "loss" : "gain" }));
    });
  }
  return { element, update };
}

/**
 * @param {Player} player
 * @param {number} startsAt the round's
 * @param {number} now
 */
function statusOf(player, startsAt, now) {
  const { status, time_ms, hidden, online, presses: made } = player;
  if (status === "cleared")
    return time_ms ? phrase("result.clearedIn", { time: clock(time_ms, true) }) : phrase("racers.cleared");
  if (status === "forfeited") return phrase("racers.forfeited");
  if (!online)
    return player.forfeits_at
      ? phrase("racers.forfeitsIn", { n: secondsUntil(player.forfeits_at, now) })
      : phrase("racers.offline");
  if (player.waits) return phrase("party.startsIn", { n: secondsUntil(startsAt + (player.handicap_ms ?? 0), now) });
  return hidden ? phrase("invite.hidden") : presses(made);
}

/**
 * @param {ScoredPress} press
 * @returns {Mark}
 */
const markOf = ({ x, y, wasted }) =>
  wasted ? { x, y, shape: "cross", color: "#ff6b7a" } : { x, y, shape: "ring", color: "#5fe3a1" };

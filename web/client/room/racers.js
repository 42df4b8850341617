/** @import { Mirror } from "../game/mirror.js" */
/** @import { Player, Step } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, h, setText } from "../lib/dom.js";
import { clock, percent, presses, secondsUntil, toGoText } from "../lib/format.js";
import { keyedList, rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";

const TRAIL = 12;

/** @typedef {{ mirror: Mirror, player: Player, steps: Step[], now: number }} Racer */

/** The racers' boards side by side, each with how far its racer has to go where the viewer may know. */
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
    const steps = mirror.progress?.steps ?? [];
    assign(this.element, {
      "--across": players.length > 4 ? Math.min(6, Math.max(4, Math.ceil(players.length / 2))) : players.length || 1,
    });
    this.#show(
      players.map((player) => ({ mirror, player, now, steps: steps.filter((step) => step[1] === player.seat) })),
    );
  }
}

/** @param {Racer} racer */
function card({ player: first }) {
  const board = new Board({ label: phrase("racers.board", { name: first.name }) });
  const veil = h("div", { class: "veil" });
  const [wins, status, distance] = [h("span", { class: "badge wins" }), h("span"), h("strong")];
  const meter = h("span", { class: "meter" });
  const trail = h("span", { class: "trail", role: "img" });
  const element = h(
    "li",
    { "--seat": seatColor(first.seat) },
    h("div", { class: "who" }, avatar(first), playerName(first), wins),
    h("div", { class: "copy" }, board, veil),
    meter,
    h("div", { class: "figures" }, distance, status),
    trail,
  );

  /** @param {Racer} racer */
  function update({ mirror, player, steps, now }) {
    const { room, progress } = mirror;
    const share = player.status === "cleared" ? 1 : (mirror.standings.get(player.seat) ?? 0) / 100;
    board.show(mirror.racerBoards.get(player.seat) ?? new Grid(room.width, room.height), room);
    board.ariaHidden = String(player.hidden === true);
    veil.hidden = !player.hidden;
    setText(veil, room.hide_boards ? percent(share) : "?");
    wins.hidden = !room.series;
    setText(wins, phrase("racers.wins", { n: player.wins ?? 0 }));
    setText(status, statusOf(player, now));

    const scored = progress !== undefined && !player.hidden;
    const toGo = steps.at(-1)?.[4] ?? progress?.start ?? 0;
    meter.hidden = !scored && !(player.hidden && room.hide_boards);
    distance.hidden = !scored;
    trail.hidden = !scored;
    assign(meter, { "--share": scored ? Math.max(0, 1 - toGo / Math.max(1, progress.start)) : share });
    if (!scored) return board.setMarks("last", []);
    setText(distance, toGoText(toGo, progress.exact));
    rebuild(trail, [room.round, steps.length, toGo], () => {
      const gains = steps.map((step, index) => step[4] < (steps[index - 1]?.[4] ?? progress.start));
      trail.ariaLabel = phrase("racers.wasted", { presses: presses(gains.filter((gain) => !gain).length) });
      const [last, gain] = [steps.at(-1), gains.at(-1)];
      const color = gain ? "#5fe3a1" : "#ff6b7a";
      board.setMarks("last", last ? [{ x: last[2], y: last[3], shape: gain ? "ring" : "cross", color }] : []);
      return gains.slice(-TRAIL).map((each) => h("i", { class: each ? "gain" : "loss" }));
    });
  }

  return { element, update };
}

/**
 * @param {Player} player
 * @param {number} now
 */
function statusOf(player, now) {
  const { status, time_ms, hidden, online, presses: made } = player;
  if (status === "cleared")
    return time_ms ? phrase("result.clearedIn", { time: clock(time_ms, true) }) : phrase("racers.cleared");
  if (status === "forfeited") return phrase("racers.forfeited");
  if (!online)
    return player.forfeits_at
      ? phrase("racers.forfeitsIn", { n: secondsUntil(player.forfeits_at, now) })
      : phrase("racers.offline");
  return hidden ? phrase("invite.hidden") : presses(made);
}

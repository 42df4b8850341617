/** @import { Mirror } from "../game/mirror.js" */
/** @import { Player, Step } from "../game/types.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, h, setText } from "../lib/dom.js";
import { clock, presses } from "../lib/format.js";
import { keyedList, rebuild } from "../lib/render.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";

const TRAIL = 12;

/** @typedef {{ mirror: Mirror, player: Player, steps: Step[] }} Racer */

/** The racers' boards side by side, each with how far its racer has to go where the viewer may know. */
export class Racers {
  element = h("ul", { class: "plain racers", "aria-label": "Racers" });
  #show = keyedList(
    this.element,
    (/** @type {Racer} */ { player }) => `${player.seat} ${player.id} ${player.name}`,
    card,
  );

  /**
   * @param {Mirror} mirror
   * @param {number} [except] a seat to leave out
   */
  render(mirror, except) {
    const players = mirror.room.players.filter(({ racing, seat }) => racing && seat !== except);
    const steps = mirror.progress?.steps ?? [];
    assign(this.element, {
      "--across": players.length > 4 ? Math.min(6, Math.max(4, Math.ceil(players.length / 2))) : players.length || 1,
    });
    this.#show(players.map((player) => ({ mirror, player, steps: steps.filter((step) => step[1] === player.seat) })));
  }
}

/** @param {Racer} racer */
function card({ player: first }) {
  const board = new Board({ label: `${first.name}'s board` });
  const veil = h("div", { class: "veil" });
  const [wins, status, toGoText] = [h("span", { class: "badge wins" }), h("span"), h("strong")];
  const meter = h("span", { class: "meter" });
  const trail = h("span", { class: "trail", role: "img" });
  const element = h(
    "li",
    { "--seat": seatColor(first.seat) },
    h("div", { class: "who" }, avatar(first), playerName(first), wins),
    h("div", { class: "copy" }, board, veil),
    meter,
    h("div", { class: "figures" }, toGoText, status),
    trail,
  );

  /** @param {Racer} racer */
  function update({ mirror, player, steps }) {
    const { room, progress } = mirror;
    const percent = player.status === "cleared" ? 100 : (mirror.standings.get(player.seat) ?? 0);
    board.show(mirror.racerBoards.get(player.seat) ?? new Grid(room.width, room.height));
    board.ariaHidden = String(player.hidden === true);
    veil.hidden = !player.hidden;
    setText(veil, room.hide_boards ? `${percent}%` : "?");
    wins.hidden = !room.series;
    setText(wins, `${player.wins ?? 0} won`);
    setText(status, statusOf(player));

    const scored = progress !== undefined && !player.hidden;
    const toGo = steps.at(-1)?.[4] ?? progress?.start ?? 0;
    meter.hidden = !scored && !(player.hidden && room.hide_boards);
    toGoText.hidden = trail.hidden = !scored;
    assign(meter, { "--share": scored ? Math.max(0, 1 - toGo / Math.max(1, progress.start)) : percent / 100 });
    if (!scored) return board.setMarks("last", []);
    setText(toGoText, `${progress.exact ? "" : "≤ "}${toGo} to go`);
    rebuild(trail, [room.round, steps.length, toGo], () => {
      const gains = steps.map((step, index) => step[4] < (steps[index - 1]?.[4] ?? progress.start));
      trail.ariaLabel = `${presses(gains.filter((gain) => !gain).length)} wasted`;
      const [last, gain] = [steps.at(-1), gains.at(-1)];
      const color = gain ? "#5fe3a1" : "#ff6b7a";
      board.setMarks("last", last ? [{ x: last[2], y: last[3], shape: gain ? "ring" : "cross", color }] : []);
      return gains.slice(-TRAIL).map((each) => h("i", { class: each ? "gain" : "loss" }));
    });
  }

  return { element, update };
}

/** @param {Player} player */
function statusOf({ status, time_ms, hidden, online, presses: made }) {
  if (status === "cleared") return time_ms ? `Cleared in ${clock(time_ms, true)}` : "Cleared";
  if (status === "forfeited") return "Forfeited";
  if (!online) return "Offline";
  return hidden ? "Hidden" : presses(made);
}

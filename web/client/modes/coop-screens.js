/** @import { Room } from "../game/types.js" */
/** @import { Screens } from "./screens.js" */
import { h } from "../lib/dom.js";
import { amount, clock, count, parText, presses } from "../lib/format.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";

const MAX_SHARES = 8;

/** @type {Screens} */
export const coopScreens = { view: () => "board", panels: () => ({ elements: [] }), result };

/** @param {Room} room */
function result(room) {
  const total = room.players.reduce((sum, player) => sum + player.presses, 0);
  const helpers = room.players.filter((player) => player.presses > 0).sort((a, b) => b.presses - a.presses);
  const over = total - room.par;
  const perfect = over === 0 && room.par_exact ? "A perfect round." : "";
  const time = clock((room.finished_at ?? 0) - room.starts_at, true);
  const figures = Object.entries({ Time: time, Presses: amount(total), Par: parText(room) }).map(([name, value]) =>
    h("div", {}, h("dt", { class: "eyebrow" }, name), h("dd", {}, value)),
  );
  const shares = helpers.slice(0, MAX_SHARES).map((player) => {
    const share = player.presses / total;
    const tally = h("span", { class: "muted" }, `${player.presses} · ${Math.round(100 * share)}%`);
    const props = { "--seat": seatColor(player.seat), "--share": share };
    return h("li", props, avatar(player), playerName(player), tally, h("span", { class: "meter" }));
  });
  return [
    h("dl", { class: "figures-bar" }, figures),
    h(
      "p",
      { class: "muted note" },
      over > 0 ? `${presses(over)} over par.` : perfect,
      room.assisted && " A hint was taken.",
    ),
    room.players.length > 1 && h("ul", { class: "plain shares", "aria-label": "Each player's share" }, shares),
    helpers.length > MAX_SHARES &&
      h("p", { class: "muted note" }, `And ${count(helpers.length - MAX_SHARES, "other")}.`),
  ];
}

/** @import { Result, Room } from "../protocol/types.js" */
/** @import { Screens } from "./screens.js" */

import { withSeatColors } from "../game/colors.js";
import { h } from "../lib/dom.js";
import { clock, facts, parText, playerCount, presses, sentences } from "../lib/format.js";
import { amount, phrase } from "../lib/words.js";
import { outageNote } from "../room/outage.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";
import { sharedWin, sharesPanels } from "./shares.js";

const MAX_SHARES = 8;

/** @type {Screens} */
export const coopScreens = { view: () => "board", panels: sharesPanels, result };

/**
 * @param {Room} room
 * @param {string} [viewer] is listed even if not among the first
 */
function result(room, viewer) {
  const players = withSeatColors(room.results ?? [], room.players);
  const total = players.reduce((sum, player) => sum + player.presses, 0);
  const helpers = players.filter((player) => player.presses > 0);
  const merit = (/** @type {Result} */ { helped = 0 }) => helped;
  const totalMerit = helpers.reduce((sum, player) => sum + merit(player), 0);
  helpers.sort((a, b) => merit(b) - merit(a) || (b.districts ?? 0) - (a.districts ?? 0) || a.presses - b.presses);
  const over = total - room.par;
  const perfect = over === 0 && room.par_exact ? phrase("coop.perfect") : "";
  const time = clock((room.finished_at ?? 0) - room.starts_at, true);
  const figures = [
    [phrase("status.time"), time],
    [phrase("status.presses"), amount(total)],
    [phrase("status.par"), parText(room)],
  ].map(([name, value]) => h("div", {}, h("dt", { class: "eyebrow" }, name), h("dd", {}, value)));
  if (room.shares) return [sharedWin(room), h("dl", { class: "figures-bar" }, figures)].flat();
  const listed = helpers.filter(({ id }, place) => place < MAX_SHARES || id === viewer);
  const shares = listed.map((player) => {
    const share = merit(player) / totalMerit;
    const tally = h("span", { class: "muted" }, creditOf(player));
    const props = { "--seat": seatColor(player.seat), "--share": share };
    return h("li", props, avatar(player), playerName(player), tally, h("span", { class: "meter" }));
  });
  const districts = room.district ? (room.width * room.height) / room.district ** 2 : 0;
  return [
    districts > 0 &&
      helpers.length > 1 &&
      h("p", { class: "note" }, phrase("coop.together", { players: playerCount(helpers.length), n: districts })),
    h("dl", { class: "figures-bar" }, figures),
    h(
      "p",
      { class: "muted note" },
      sentences(
        over > 0 ? phrase("coop.overPar", { presses: presses(over) }) : perfect,
        room.assisted && phrase("result.assisted"),
        outageNote(room),
      ),
    ),
    Math.max(players.length, room.players.length) > 1 &&
      h("ul", { class: "plain credits", "aria-label": phrase("coop.shares") }, shares),
    helpers.length > listed.length &&
      h("p", { class: "muted note" }, phrase("coop.andOthers", { n: helpers.length - listed.length })),
  ];
}

/** @param {Result} player */
function creditOf({ helped = 0, presses, districts }) {
  return facts(phrase("coop.helped", { helped, n: presses }), districts && phrase("coop.districts", { n: districts }));
}

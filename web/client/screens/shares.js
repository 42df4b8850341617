/** @import { Mirror } from "../game/mirror.js" */
/** @import { Room } from "../protocol/types.js" */
/** @import { Panels } from "../room/panels.js" */
import { withSeatColors } from "../game/colors.js";
import { holdersOf } from "../game/shares.js";
import { h, setText } from "../lib/dom.js";
import { isolate, sentences } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { avatar, playerName, withInitials } from "../ui/controls.js";

/** @param {{ seat: number, name: string }[]} people */
const chips = (people) => people.map((person) => h("li", {}, avatar(person), playerName(person)));

/** @param {Mirror} mirror */
function guidance({ room, me, players }) {
  const showing = room.shown && players.get(room.shown.seat);
  if (showing)
    return showing === me ? phrase("shares.youShow") : phrase("shares.shows", { name: isolate(showing.name) });
  const holders = holdersOf(room);
  if (holders.length === 0) return phrase("shares.dealing");
  if (!me) return room.shares === "hidden" ? phrase("shares.watchHidden") : phrase("shares.watchOpen");
  if (!holders.includes(me)) return phrase("shares.ask");
  if (holders.length === 1) return room.players.length > 1 ? phrase("shares.allYours") : phrase("shares.lonely");
  return room.shares === "hidden" ? phrase("shares.howHidden") : phrase("shares.howOpen");
}

/**
 * Who holds a share, and what to do about it.
 * @returns {Panels}
 */
export function sharesPanels() {
  const [holders, line] = [
    h("ul", { class: "plain holders", "aria-label": phrase("shares.holders") }),
    h("p", { role: "status" }),
  ];
  const element = h("div", { class: "sharing" }, holders, line);
  return {
    elements: [element],
    render(mirror, view) {
      element.hidden = !mirror.room.shares || view !== "board";
      if (element.hidden || mirror.room.phase !== "playing") return;
      const people = withInitials(holdersOf(mirror.room));
      rebuild(holders, people, () => chips(people));
      setText(line, guidance(mirror));
    },
  };
}

/** @param {Room} room a finished one, whose win belongs to all */
export function sharedWin({ results = [], players, streak = 0, best_streak: best = 0 }) {
  const note = sentences(
    streak > 0 ? phrase("shares.streak", { n: streak }) : phrase("shares.streakEnded"),
    streak > 1 && streak === best ? phrase("shares.bestYet") : best > streak && phrase("shares.best", { n: best }),
  );
  return [
    h("ul", { class: "plain holders", "aria-label": phrase("shares.team") }, chips(withSeatColors(results, players))),
    h("p", { class: streak > 0 ? "note good" : "note" }, note),
  ];
}

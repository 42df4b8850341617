/** @import { Placed } from "./leaders.js" */
import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { pointsText, survivalOf } from "../modes/event.js";
import { playerName } from "../ui/controls.js";
import { teamColor } from "./leaders.js";

/**
 * @template {Placed} Row
 * @param {Row[]} leaders
 * @param {(racer: Row) => string} nameOf
 * @param {import("../protocol/types.js").Scoring} [scoring]
 */
export function podium(leaders, nameOf, scoring) {
  const steps = leaders
    .slice(0, 3)
    .map((racer) =>
      h(
        "li",
        { "--place": racer.place, "--seat": teamColor(racer.team) },
        playerName({ id: racer.id, name: nameOf(racer) }),
        h(
          "div",
          {},
          h("b", {}, racer.place),
          h("span", {}, scoring === "knockout" ? survivalOf(racer) : pointsText(racer.points)),
        ),
      ),
    );
  return h("ol", { class: "plain podium", "aria-label": phrase("screen.podium") }, steps);
}

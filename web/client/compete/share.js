/** @import { Day } from "../protocol/competing.js" */

import { h } from "../lib/dom.js";
import { clock, facts, presses } from "../lib/format.js";
import { linkTo } from "../lib/links.js";
import { phrase } from "../lib/words.js";
import { button, copy } from "../ui/controls.js";

/**
 * A daily result as it will be pasted, and the button that copies it.
 * @param {Day} day
 */
export function shareCard(day) {
  const text = shareText(day);
  const copyIt = () => copy(`${text}\n${linkTo("/daily")}`, phrase("daily.copied"));
  return h("div", { class: "share-card" }, h("p", {}, text), button(phrase("daily.copy"), copyIt, { icon: "copy" }));
}

/** @param {Day} day whose `share` is English, so only its row of squares is kept */
function shareText({ date, par, attempt, streak, share = "" }) {
  const round = attempt?.round;
  const time = round?.unranked !== "void" && clock(round?.time_ms ?? 0, true);
  const outcome = round?.cleared ? facts(time, presses(round.presses)) : phrase("daily.stayedOn");
  const lines = [
    `${phrase("app.name")} ${date}`,
    `${outcome} (${phrase("unit.par", { par })})`,
    /^[🟨⬛]+$/mu.exec(share)?.[0],
    streak.last === date && streak.days > 1 && phrase("daily.inARow", { n: streak.days }),
  ];
  return lines.filter(Boolean).join("\n");
}

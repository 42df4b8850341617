/** @import { Child } from "../lib/dom.js" */
/** @import { Leaderboard, Row } from "../protocol/competing.js" */

import { tellApart } from "../game/namesakes.js";
import { fill, h } from "../lib/dom.js";
import { clock, playerCount } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { amount, phrase } from "../lib/words.js";
import { button, playerName } from "../ui/controls.js";
import { ratingText, read } from "./shared.js";

const PAGE = 25;

/**
 * A paged leaderboard, with the viewer's own row pinned below when it is on another page.
 * @param {"rating" | "fastest" | "daily" | "daily_presses"} kind
 * @param {string} name a pool, or a date
 * @param {string} empty what to say if nobody is on it
 */
export async function leaderboard(kind, name, empty) {
  const element = h("div", { class: "leaderboard card stack", tabindex: -1 });

  /**
   * @param {number} offset
   * @returns {Promise<HTMLElement>}
   */
  async function show(offset) {
    /** @type {Leaderboard} */
    const { total, rows, you } = await read(`/leaderboards/${kind}/${name}?offset=${offset}&limit=${PAGE}`);
    if (!total) return fill(element, h("p", { class: "muted" }, empty));
    const titles = [
      phrase("race.place"),
      phrase("leaders.player"),
      ...(kind === "rating"
        ? [phrase("leaders.tally"), phrase("leaders.rating")]
        : rankedLast(kind, phrase("status.presses"), phrase("status.time"))),
    ];
    const head = h(
      "thead",
      {},
      h(
        "tr",
        {},
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
    );
    const pinned = you && !rows.some(({ id }) => id === you.id) ? [you] : [];
    tellApart([...rows, ...pinned]);
    const body = h(
      "tbody",
      {},
      [...rows, ...pinned].map((row) => line(kind, row, row.id === you?.id)),
    );
    const turn = (/** @type {string} */ label, /** @type {number} */ to) => {
      const go = async () => (await show(to)).focus();
      return total > PAGE && button(label, go, { class: "small", disabled: to < 0 || to >= total });
    };
    const size = h("span", { class: "muted" }, playerCount(total));
    const pager = h(
      "div",
      { class: "row" },
      size,
      turn(phrase("leaders.previous"), offset - PAGE),
      turn(phrase("leaders.next"), offset + PAGE),
    );
    return fill(element, h("table", {}, head, body), pager);
  }
  return show(0);
}

/**
 * The figure that a table is ranked by goes last, where it is bold and a phone never leaves it out.
 * @param {string} kind
 * @param {Child} presses
 * @param {Child} time
 */
const rankedLast = (kind, presses, time) => (kind === "daily_presses" ? [time, presses] : [presses, time]);

/**
 * @param {string} kind
 * @param {Row} row
 * @param {boolean} mine
 */
function line(kind, { place, id, name, rating, round }, mine) {
  const [lesser, ranked] = rating
    ? [`${rating.wins}–${rating.draws}–${rating.losses}`, ratingText(rating)]
    : rankedLast(kind, round?.presses, clock(round?.time_ms ?? 0, true));
  const replay =
    round?.replay && h("a", { href: url(`/replay/${round.replay}`), title: phrase("replay.title") }, ranked);
  const figures = [lesser, replay || ranked];
  const who = h("a", { href: url(`/p/${id}`) }, playerName({ id, name: name || "…" }));
  return h(
    "tr",
    { class: mine && "mine" },
    h("td", {}, h("span", { class: "place", "data-place": place }, amount(place))),
    h("th", { scope: "row" }, h("div", {}, who, mine && h("span", { class: "badge" }, phrase("roster.you")))),
    figures.map((figure) => h("td", {}, figure)),
  );
}

import { h } from "../lib/dom.js";
import { dateText, facts, percent } from "../lib/format.js";
import { amount, findPhrase, locale, phrase } from "../lib/words.js";
import { disclosure } from "../ui/controls.js";

/** @typedef {{ date: string, players: number, games: number }} Day */
/** @typedef {Record<string, { used: number, limit: number }>} Fill a name that ends in _bytes is of bytes */

const MEASURES = /** @type {const} */ (["players", "games"]);

/** @param {Day} day */
const shortDate = ({ date }) => dateText(date, { day: "numeric", month: "short", timeZone: "UTC" });

/**
 * @param {Day[]} days
 * @param {"players" | "games"} measure
 */
function chart(days, measure) {
  const most = Math.max(...days.map((day) => day[measure]));
  const [title, today] = [phrase(`operator.day.${measure}`), days[days.length - 1]];
  const summary = phrase("operator.day.summary", { today: today[measure], most });
  const bars = days.map((day) =>
    h("i", { "--share": day[measure] / Math.max(1, most), title: facts(shortDate(day), amount(day[measure])) }),
  );
  return h(
    "figure",
    { class: "card day-chart" },
    h("figcaption", { class: "row spread" }, h("b", {}, title), h("span", { class: "muted" }, summary)),
    h("div", { class: "bars", "aria-hidden": true }, bars),
    h("p", { class: "row spread muted fine" }, h("span", {}, shortDate(days[0])), h("span", {}, shortDate(today))),
  );
}

/** @param {Day[]} days the oldest first */
export function daysSection(days) {
  const heads = [phrase("operator.day"), ...MEASURES.map((measure) => phrase(`operator.day.${measure}`))];
  /** @param {Day} day */
  const row = (day) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, shortDate(day)),
      MEASURES.map((measure) => h("td", {}, amount(day[measure]))),
    );
  const table = h(
    "table",
    { class: "day-table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", {}, days.toReversed().map(row)),
  );
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, phrase("operator.days", { n: days.length })),
    h(
      "div",
      { class: "gauges" },
      MEASURES.map((measure) => chart(days, measure)),
    ),
    disclosure(phrase("operator.days.table"), h("p", { class: "muted" }, phrase("operator.days.about")), table),
  );
}

/** @param {number} bytes */
const mebibytes = (bytes) => `${(bytes / 2 ** 20).toLocaleString(locale(), { maximumFractionDigits: 1 })} MiB`;

/** @param {Fill} fill */
export function fillSection(fill) {
  const gauges = Object.entries(fill).map(([what, { used, limit }]) => {
    const write = what.endsWith("_bytes") ? mebibytes : amount;
    const share = limit > 0 && Math.min(1, used / limit);
    const figures =
      share === false
        ? write(used)
        : facts(phrase("operator.fill.of", { used: write(used), limit: write(limit) }), percent(share));
    return h(
      "li",
      { class: "card stack" },
      h("p", { class: "row spread" }, h("b", {}, findPhrase(`operator.fill.${what}`) ?? what), h("span", {}, figures)),
      share !== false && h("span", { class: "meter", "--share": share }),
    );
  });
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, phrase("operator.fill")),
    h("ul", { class: "plain gauges" }, gauges),
  );
}

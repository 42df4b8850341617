/** @import { ScoredPress } from "../game/scoresheet.js" */
import { fill, h, setText, svg } from "../lib/dom.js";
import { clock, facts, percent, progressText } from "../lib/format.js";
import { amount, phrase } from "../lib/words.js";
import { seatColor } from "../ui/controls.js";

const [WIDTH, HEIGHT] = [1000, 100];
const MIN_SPAN_MS = 10_000;

/** @typedef {{ goal: string, start: number, exact: boolean, presses: ScoredPress[] }} Course */
/** @typedef {Pick<ScoredPress, "toGo" | "percent">} Position */

/**
 * What the graph plots: progress, or presses to go where the fewest win.
 * @param {Course} course
 * @returns {{ title: string, top: string, share: (position: Position) => number }}
 */
function scaleOf({ goal, start, exact, presses }) {
  if (goal !== "fewest") return { title: phrase("graph.progress"), top: percent(1), share: (at) => at.percent / 100 };
  const highest = presses.reduce((most, { toGo }) => Math.max(most, toGo), Math.max(1, start));
  const title = exact ? phrase("graph.exact") : phrase("graph.atMost");
  return { title, top: amount(highest), share: (at) => at.toGo / highest };
}

/** Each racer's progress over time. A dot on a line is a wasted press. */
export function progressGraph() {
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img" });
  const [caption, top, span] = [h("figcaption", { class: "eyebrow" }), h("span"), h("span")];
  const axis = h("div", { class: "axis", "aria-hidden": true }, top, h("span", {}, "0"));
  const element = h("figure", { class: "graph" }, caption, h("div", { class: "plot" }, axis, plot, span));

  /**
   * @param {Course} course
   * @param {{ seat: number, name: string }[]} racers
   * @param {number} elapsed ms since the start
   * @param {number} [cursor] a moment to mark, in ms
   */
  function render(course, racers, elapsed, cursor) {
    const { goal, start, exact, presses } = course;
    const end = Math.max(elapsed, presses.at(-1)?.ms ?? 0);
    const duration = Math.max(cursor === undefined ? MIN_SPAN_MS : 1, end);
    const scale = scaleOf(course);
    const x = (/** @type {number} */ ms) => ((ms / duration) * WIDTH).toFixed(1);
    const y = (/** @type {Position} */ at) => (HEIGHT * (1 - scale.share(at))).toFixed(1);

    const first = { toGo: start, percent: 0 };
    const lines = new Map(
      racers.map(({ seat, name }) => [seat, { name, at: first, path: `M0 ${y(first)}`, waste: "" }]),
    );
    for (const press of presses) {
      const line = lines.get(press.seat);
      if (!line) continue;
      line.path += `H${x(press.ms)}V${y(press)}`;
      if (press.wasted) line.waste += `M${x(press.ms)} ${y(press)}h0`;
      line.at = press;
    }
    fill(
      plot,
      [...lines].flatMap(([seat, { path, waste, at }]) => [
        svg("path", { d: at.toGo ? `${path}H${x(end)}` : path, stroke: seatColor(seat) }),
        waste !== "" && svg("path", { d: waste, stroke: seatColor(seat), class: "waste" }),
      ]),
      cursor !== undefined && svg("path", { d: `M${x(cursor)} 0V${HEIGHT}`, stroke: "#fff" }),
    );
    const spoken = [...lines.values()].map(({ name, at }) => `${name} ${progressText(goal, { ...at, exact })}`);
    plot.ariaLabel = `${scale.title}: ${spoken.join(", ")}`;
    setText(caption, facts(scale.title, phrase("graph.dot")));
    setText(top, scale.top);
    setText(span, clock(duration));
  }
  return { element, render };
}

/** @import { Progress } from "../protocol/types.js" */
import { fill, h, setText, svg } from "../lib/dom.js";
import { clock, facts } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { seatColor } from "../ui/controls.js";

const [WIDTH, HEIGHT] = [1000, 100];
const MIN_SPAN_MS = 10_000;

/** Each racer's presses to go over time. A dot on a line is a wasted press. */
export function progressGraph() {
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img" });
  const [caption, top, span] = [h("figcaption", { class: "eyebrow" }), h("span"), h("span")];
  const axis = h("div", { class: "axis", "aria-hidden": true }, top, h("span", {}, "0"));
  const element = h("figure", { class: "graph" }, caption, h("div", { class: "plot" }, axis, plot, span));

  /**
   * @param {Pick<Progress, "start" | "exact" | "steps">} progress
   * @param {{ seat: number, name: string }[]} racers
   * @param {number} elapsed ms since the start
   * @param {number} [cursor] a moment to mark, in ms
   */
  function render({ start, exact, steps }, racers, elapsed, cursor) {
    const end = Math.max(elapsed, steps.at(-1)?.[0] ?? 0);
    const duration = Math.max(cursor === undefined ? MIN_SPAN_MS : 1, end);
    const highest = steps.reduce((most, step) => Math.max(most, step[4]), Math.max(1, start));
    const x = (/** @type {number} */ ms) => ((ms / duration) * WIDTH).toFixed(1);
    const y = (/** @type {number} */ toGo) => (HEIGHT - (toGo / highest) * HEIGHT).toFixed(1);
    const lines = new Map(
      racers.map(({ seat, name }) => [seat, { name, toGo: start, path: `M0 ${y(start)}`, waste: "" }]),
    );
    for (const [ms, seat, , , toGo] of steps) {
      const line = lines.get(seat);
      if (!line) continue;
      line.path += `H${x(ms)}V${y(toGo)}`;
      if (toGo >= line.toGo) line.waste += `M${x(ms)} ${y(toGo)}h0`;
      line.toGo = toGo;
    }
    fill(
      plot,
      [...lines].flatMap(([seat, { path, waste, toGo }]) => [
        svg("path", { d: toGo ? `${path}H${x(end)}` : path, stroke: seatColor(seat) }),
        waste !== "" && svg("path", { d: waste, stroke: seatColor(seat), class: "waste" }),
      ]),
      cursor !== undefined && svg("path", { d: `M${x(cursor)} 0V${HEIGHT}`, stroke: "#fff" }),
    );
    plot.ariaLabel = phrase("graph.label", {
      racers: [...lines.values()].map(({ name, toGo }) => `${name} ${toGo}`).join(", "),
    });
    setText(caption, facts(exact ? phrase("graph.exact") : phrase("graph.atMost"), phrase("graph.dot")));
    setText(top, String(highest));
    setText(span, clock(duration));
  }

  return { element, render };
}

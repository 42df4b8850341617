// The field as a race. It shows each racer's coarse progress alone, so it helps nobody who looks up.
/** @import { Field } from "../game/field.js" */
/** @import { FieldRacer } from "../protocol/types.js" */

import { contextOf } from "../board/lamps.js";
import { assign, h, oncePerFrame, reducedMotion } from "../lib/dom.js";
import { keyedList } from "../lib/render.js";
import { playerName } from "../ui/controls.js";
import { teamColor } from "./leaders.js";

/** Up to this many racers have a lane with their name. More are dots. */
const MAX_LANES = 30;
const GLIDE = 0.12;

/** @param {FieldRacer} racer */
const shareOf = ({ status, percent = 0 }) => (status === "cleared" ? 1 : percent / 100);

export function track() {
  const lanes = h("ul", { class: "plain track-lanes" });
  const canvas = h("canvas", { "aria-hidden": true });
  const element = h("div", { class: "track" }, lanes, canvas);
  /** @type {FieldRacer[]} */
  let racers = [];
  /** @type {Map<number, number>} Where each dot is, on its way to its racer's progress. */
  const drawn = new Map();

  const showLanes = keyedList(
    lanes,
    (/** @type {FieldRacer} */ { racer, name }) => `${racer} ${name}`,
    ({ name }) => {
      const lane = h("li", {}, playerName({ name }), h("span", { class: "meter" }));
      return {
        element: lane,
        update: (racer) =>
          void assign(lane, {
            "--seat": teamColor(racer.team),
            "--share": 0.03 + 0.97 * shareOf(racer),
            class: racer.status,
          }),
      };
    },
  );

  /** @type {() => void} */
  const drawDots = oncePerFrame(() => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    const [stretch, radius] = [
      width / 6,
      Math.max(2.5, Math.min(height / 45, Math.sqrt((width * height) / racers.length) / 7)),
    ];
    context.clearRect(0, 0, width, height);
    context.fillStyle = "rgb(255 255 255 / 0.06)";
    for (const step of [1, 3]) context.fillRect(step * stretch, 0, stretch, height);
    context.fillStyle = "rgb(95 227 161 / 0.2)";
    context.fillRect(5 * stretch, 0, stretch, height);
    for (const racer of racers) {
      const [goal, from] = [shareOf(racer), drawn.get(racer.racer) ?? 0];
      const arrived = Math.abs(goal - from) < 0.002 || reducedMotion();
      const share = arrived ? goal : from + (goal - from) * GLIDE;
      drawn.set(racer.racer, share);
      if (!arrived) drawDots();
      // Multiples of two irrational numbers spread the dots evenly, and keep each in its own spot.
      const [across, down] = [0.7549, 0.5698].map((step) => (racer.racer * step) % 1);
      context.fillStyle = racer.status === "forfeited" ? "#4a4f7a" : racer.team ? teamColor(racer.team) : "#ffc53d";
      context.beginPath();
      context.arc(
        share * 5 * stretch + 2 * radius + across * (stretch - 4 * radius),
        2 * radius + down * (height - 4 * radius),
        radius,
        0,
        2 * Math.PI,
      );
      context.fill();
    }
  });
  new ResizeObserver(drawDots).observe(canvas);

  /** @param {Field} field */
  function render(field) {
    racers = [...field.racers.values()].filter(({ unranked, out_in }) => !unranked && !out_in);
    canvas.hidden = racers.length <= MAX_LANES;
    lanes.hidden = !canvas.hidden;
    assign(lanes, { "--across": Math.max(1, Math.ceil(racers.length / 10)) });
    showLanes(lanes.hidden ? [] : racers.map((racer) => ({ ...racer, name: field.nameOf(racer) })));
    if (lanes.hidden) drawDots();
  }

  return { element, render };
}

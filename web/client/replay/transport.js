/** @import { Timeline } from "./timeline.js" */
import { assign, fill, h, setText } from "../lib/dom.js";
import { cellName, clock, isolate, progressText } from "../lib/format.js";
import { amount, phrase } from "../lib/words.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
/** Playback shortens any pause between two presses to this. */
const LONGEST_PAUSE_MS = 5000;
const LONGEST_FRAME_MS = 250;
/** @type {Record<string, number | undefined>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** The controls that move a timeline: play, step, scrub and speed. */
export class Transport {
  #timeline;
  #onMove;
  /** The animation frame that playback waits for, or 0 while paused. */
  #frame = 0;
  #toggle = iconButton("play", phrase("replay.play"), () => this.#playOrPause(), { class: "primary square" });
  #time = h("span", { class: "time" });
  #slider = h("input", { type: "range", "aria-label": phrase("replay.position") });
  #speed = h(
    "select",
    { "aria-label": phrase("replay.speed") },
    SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${amount(speed)}×`)),
  );

  /**
   * @param {Timeline} timeline
   * @param {() => void} onMove
   */
  constructor(timeline, onMove) {
    this.#timeline = timeline;
    this.#onMove = onMove;
    assign(this.#slider, { max: timeline.duration, oninput: () => this.#scrub(this.#slider.valueAsNumber) });
    this.element = h(
      "section",
      { class: "transport card", "aria-label": phrase("replay.playback") },
      iconButton("back", phrase("replay.previous"), () => this.#step(-1)),
      this.#toggle,
      iconButton("forward", phrase("replay.next"), () => this.#step(1)),
      this.#slider,
      this.#time,
      this.#speed,
    );
    addEventListener("keydown", (event) => this.#key(event));
    this.#render();
  }

  play() {
    const timeline = this.#timeline;
    if (timeline.ended) timeline.seek(0);
    let last = performance.now();
    const advance = () => {
      const [now, speed] = [performance.now(), Number(this.#speed.value)];
      const nextPress = timeline.moves[timeline.position]?.ms ?? timeline.duration;
      const from = Math.max(timeline.ms, nextPress - LONGEST_PAUSE_MS * Math.max(1, speed));
      timeline.seek(from + Math.min(LONGEST_FRAME_MS, now - last) * speed);
      last = now;
      this.#frame = timeline.ended ? 0 : requestAnimationFrame(advance);
      this.#render();
    };
    this.#frame = requestAnimationFrame(advance);
    this.#render();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#render();
  }

  #playOrPause() {
    if (this.#frame) this.#pause();
    else this.play();
  }

  /** @param {number} ms */
  #scrub(ms) {
    this.#timeline.seek(ms);
    this.#pause();
  }

  /** @param {number} by */
  #step(by) {
    this.#timeline.step(by);
    this.#pause();
    if (document.activeElement !== this.#slider) announce(this.#spoken());
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.closest("dialog, select")) return;
    const step = STEP_KEYS[key];
    if (step) this.#step(step * (event.shiftKey ? 10 : 1));
    else if (key === " " && (target === document.body || target === this.#slider)) this.#playOrPause();
    else return;
    event.preventDefault();
  }

  #spoken() {
    const { moves, position, replay, ms } = this.#timeline;
    const move = moves[position - 1];
    if (!move) return phrase("replay.beforeFirst", { time: clock(ms, true) });
    const name = isolate(replay.players.find(({ seat }) => seat === move.seat)?.name ?? phrase("replay.someone"));
    const pressed = phrase("replay.pressed", { time: clock(ms, true), name, cell: cellName(move) });
    if (move.toGo === undefined) return pressed;
    const standing = progressText(replay.goal, { toGo: move.toGo, percent: move.percent, exact: true });
    return `${pressed}: ${move.wasted ? phrase("replay.wasted") : phrase("replay.progress")}, ${standing}`;
  }

  #render() {
    const { ms, duration } = this.#timeline;
    const playing = this.#frame !== 0;
    const label = playing ? phrase("replay.pause") : phrase("replay.play");
    if (this.#toggle.title !== label) {
      fill(assign(this.#toggle, { "aria-label": label, title: label }), icon(playing ? "pause" : "play"));
    }
    this.#slider.valueAsNumber = ms;
    // A screen reader would speak every change of a running slider.
    this.#slider.ariaValueText = playing ? phrase("replay.playing") : this.#spoken();
    setText(this.#time, `${clock(ms, true)} / ${clock(duration, true)}`);
    this.#onMove();
  }
}

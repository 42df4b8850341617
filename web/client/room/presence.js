/** @import { Board } from "../board/board.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Cell, Message, Player } from "../protocol/types.js" */
import { oncePerFrame, reducedMotion } from "../lib/dom.js";
import { throttle } from "../lib/render.js";
import { seatColor } from "../ui/controls.js";

const CURSOR_EVERY_MS = 125;
const CURSOR_LIFE_MS = 8000;
const WHEREABOUTS_LIFE_MS = 60_000;
const MAX_CURSORS = 16;
const MAX_NAMED = 8;
const GLIDE = 0.3;

/**
 * @typedef {object} Whereabouts
 * @property {number} seat
 * @property {Cell} point
 * @property {Cell} drawn on its way to `point`
 * @property {number} at
 * @property {number} pointedAt when a cursor last came, which a bot never sends
 */

/** Where the others are on a shared board, from their cursors and their presses. */
export class Presence {
  /** @type {Map<number, Whereabouts>} */
  #seats = new Map();
  /** @type {Whereabouts[]} */
  #cursors = [];
  #own = { x: 0, y: 0 };
  #session;
  #board;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {(people: (Cell & { color: string })[]) => void} onMove
   */
  constructor(session, board, onMove) {
    this.#session = session;
    this.#board = board;
    const choose = throttle(100, () => {
      const everyone = this.#nearestFirst();
      const now = performance.now();
      this.#cursors = everyone.filter(({ pointedAt }) => now - pointedAt < CURSOR_LIFE_MS).slice(0, MAX_CURSORS);
      onMove(everyone.map(({ seat, point }) => ({ ...point, color: seatColor(seat) })));
      this.#glide();
    });
    session.on("message", (message) => {
      this.#hear(message);
      if (this.#seats.size || this.#cursors.length) choose();
    });
    setInterval(() => this.#seats.size && choose(), 1000);
  }

  /** @param {Cell} point where this player points */
  point(point) {
    this.#own = point;
    this.#send();
  }

  /** @returns {Player[]} those in view, the nearest to its middle first */
  inView() {
    return this.#nearestFirst()
      .filter(({ point }) => this.#board.view.shows(point))
      .flatMap(({ seat }) => this.#session.mirror?.players.get(seat) ?? []);
  }

  /** Where the others were last seen. */
  points() {
    return this.#nearestFirst().map(({ point }) => point);
  }

  /** @param {number} seat */
  find(seat) {
    return this.#seats.get(seat)?.point;
  }

  #send = throttle(CURSOR_EVERY_MS, () => {
    const { mirror, role } = this.#session;
    if (!mirror?.roundRules.offers.includes("point") || role !== "player") return;
    if (mirror.room.players.length + mirror.room.spectators < 2) return;
    const round = (/** @type {number} */ value) => Math.floor(value * 100) / 100;
    this.#session.signal({ t: "cursor", x: round(this.#own.x), y: round(this.#own.y) });
  });

  /** @type {() => void} */
  #glide = oncePerFrame(() => {
    const share = reducedMotion() ? 1 : GLIDE;
    /** @type {Mark[]} */
    const marks = this.#cursors.map(({ seat, point, drawn }, index) => {
      drawn.x += (point.x - drawn.x) * share;
      drawn.y += (point.y - drawn.y) * share;
      if (Math.hypot(point.x - drawn.x, point.y - drawn.y) * this.#board.view.cell > 1) this.#glide();
      const label = index < MAX_NAMED ? this.#session.mirror?.players.get(seat)?.name : undefined;
      return { ...drawn, shape: "pointer", color: seatColor(seat), label };
    });
    this.#board.setMarks("cursors", marks.reverse());
  });

  /** @param {Message} message */
  #hear(message) {
    if (!this.#session.mirror?.roundRules.offers.includes("point")) this.#seats.clear();
    else if (message.t === "left") this.#seats.delete(message.seat);
    else if (message.t === "cursors") for (const [seat, x, y] of message.cursors) this.#note(seat, { x, y }, true);
    else if (message.t === "delta") {
      for (const [seat, x, y] of message.presses ?? []) this.#note(seat, { x: x + 0.5, y: y + 0.5 }, false);
    }
  }

  /**
   * @param {number} seat
   * @param {Cell} point
   * @param {boolean} pointed
   */
  #note(seat, point, pointed) {
    if (seat === this.#session.mirror?.you?.seat) return;
    const at = performance.now();
    const known = this.#seats.get(seat) ?? { seat, point, at, drawn: { ...point }, pointedAt: -CURSOR_LIFE_MS };
    // A recent cursor is more precise than a press, so the press does not move it.
    if (!pointed && at - known.pointedAt < CURSOR_LIFE_MS) return;
    this.#seats.set(seat, Object.assign(known, { point, at }, pointed && { pointedAt: at }));
  }

  #nearestFirst() {
    const { view } = this.#board;
    const middle = view.toBoard(view.width / 2, view.height / 2);
    const now = performance.now();
    for (const [seat, { at }] of this.#seats) {
      if (now - at > WHEREABOUTS_LIFE_MS || !this.#session.mirror?.players.get(seat)?.online) this.#seats.delete(seat);
    }
    const distance = (/** @type {Whereabouts} */ { point }) => (point.x - middle.x) ** 2 + (point.y - middle.y) ** 2;
    return [...this.#seats.values()].sort((a, b) => distance(a) - distance(b));
  }
}

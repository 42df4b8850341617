/** @import { Session } from "../game/session.js" */
/** @import { Sketch } from "../game/sketch.js" */
/** @import { Room } from "../protocol/types.js" */
/** @import { Playfield } from "../room/playfield.js" */
import { ApiError, messageOf } from "../lib/api.js";
import { apiAsGuest } from "../lib/identity.js";
import { pause } from "../lib/render.js";
import { toast } from "../ui/notices.js";

const MAX_UNDO = 100;
const RETRY_MS = 1000;

/** The host's drawing. A change shows at once, stays until the room has it, and can be undone. */
export class Drawing {
  /** @type {Promise<void>} Settles once the room has all that was drawn. */
  saved = Promise.resolve();
  /** @type {Sketch[]} */
  #earlier = [];
  #session;
  #playfield;

  /**
   * @param {Session} session
   * @param {Playfield} playfield
   */
  constructor(session, playfield) {
    this.#session = session;
    this.#playfield = playfield;
  }

  /** @returns {Sketch} */
  get sketch() {
    const { sketch, board } = this.#playfield;
    return sketch ?? { ...board.circuit, grid: board.grid, rule: this.#session.mirror?.room.rule ?? "cross" };
  }

  /** Whether the room lacks some of what is shown. */
  get unsaved() {
    return this.#playfield.sketch !== undefined;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Begins a step that Undo takes back. */
  beginStep() {
    this.#earlier = [...this.#earlier.slice(1 - MAX_UNDO), this.sketch];
  }

  forgetSteps() {
    this.#earlier = [];
  }

  undo() {
    const sketch = this.#earlier.pop();
    if (sketch) this.save(sketch);
  }

  /** @param {Sketch} sketch is shown, and not yet sent */
  show(sketch) {
    this.#playfield.showSketch(sketch);
  }

  /** @param {Sketch} sketch is one whole step */
  replace(sketch) {
    this.beginStep();
    this.save(sketch);
  }

  /** @param {Sketch} sketch */
  save(sketch) {
    this.show(sketch);
    this.saved = this.saved.then(() => this.#deliver(sketch));
  }

  /** @param {Sketch} sketch is sent until it arrives, is refused, or has a successor */
  async #deliver(sketch) {
    while (this.#playfield.sketch === sketch) {
      try {
        await sendSketch(this.#session, sketch);
      } catch (error) {
        if (error instanceof ApiError && error.passing && this.#session.link.state !== "closed") {
          await pause(RETRY_MS);
          continue;
        }
        toast(messageOf(error), "error");
      }
      if (this.#playfield.sketch === sketch) this.#playfield.showSketch(undefined);
    }
  }
}

/**
 * Replaces the editor's board. It goes by HTTP, since a large one does not fit into a socket's message.
 * @param {Session} session
 * @param {Sketch} sketch
 */
async function sendSketch(session, { grid, rule, wiring, district = 0 }) {
  // A press that is still on its way would otherwise land on the new board.
  await session.until(() => session.pending.length === 0);
  const room = session.mirror?.room;
  // A wiring brings its rule along.
  if (room?.phase === "editing" && ((!wiring && rule !== room.rule) || district !== (room.district ?? 0))) {
    const { width, height } = grid;
    await session.request({ t: "configure", settings: { rule, width, height, district, edit: true } });
  }
  /** @type {Room} */
  const { v } = await apiAsGuest("PUT", `/rooms/${session.id}/board`, { board: grid.rows(), wiring });
  await session.until((mirror) => mirror.room.v >= v);
}

/** @import { Cell, Result } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */

import { Grid } from "../game/grid.js";
import { MODES } from "../modes/modes.js";

/**
 * One press. `toGo`, `percent` and `wasted` are undefined if the server did not work them out.
 * @typedef {Cell & { ms: number, seat: number, lane: Lane, toGo?: number, percent?: number, wasted?: boolean }} Move
 */

/**
 * One board of a replay as it stands: a racer's, or the shared one.
 * @typedef {object} Lane
 * @property {Result} [racer]
 * @property {Grid} grid
 * @property {Move[]} made
 * @property {number} wasted
 */

/** A replay that can be wound to any moment. A press is its own inverse, so winding back is pressing again. */
export class Timeline {
  /** The moment shown, in ms from the start. */
  ms = 0;
  /** How many moves have been made. Several can share a moment. */
  position = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.par = replay.solution?.length ?? replay.par;
    const racers = MODES[replay.mode].round.sharedBoard ? [undefined] : replay.players;
    /** @type {Lane[]} */
    this.lanes = racers.map((racer) => ({ racer, grid: Grid.fromRows(replay.board), made: [], wasted: 0 }));
    /** @type {Move[]} */
    this.moves = [];
    const wasted = new Set(replay.wasted);
    for (const [i, [ms, seat, x, y]] of replay.presses.entries()) {
      const lane = this.lanes.find(({ racer }) => !racer || racer.seat === seat);
      if (!lane) continue;
      const score = replay.to_go && { toGo: replay.to_go[i], percent: replay.percent?.[i], wasted: wasted.has(i) };
      this.moves.push({ ms, seat, x, y, lane, ...score });
    }
    this.duration = Math.max(1, replay.duration_ms, this.moves.at(-1)?.ms ?? 0);
  }

  get ended() {
    return this.ms >= this.duration && this.position === this.moves.length;
  }

  /** @param {number} ms */
  seek(ms) {
    this.ms = Math.max(0, Math.min(this.duration, ms));
    // A shared board's clock starts with its first press, and the start must still show the puzzle.
    this.#wind(this.ms > 0 ? this.moves.findLastIndex((move) => move.ms <= this.ms) + 1 : 0);
  }

  /** @param {number} by how many presses, negative to go back */
  step(by) {
    const wanted = this.position + by;
    this.#wind(Math.max(0, Math.min(this.moves.length, wanted)));
    this.ms = wanted > this.moves.length ? this.duration : (this.moves[this.position - 1]?.ms ?? 0);
  }

  /**
   * How far a lane has come, unless the server did not work that out.
   * @param {Lane} lane
   */
  progress(lane) {
    const { toGo, percent = 0 } = lane.made.at(-1) ?? { toGo: this.par };
    return toGo === undefined ? undefined : { toGo, percent, exact: this.replay.to_go_exact };
  }

  /** @param {number} position */
  #wind(position) {
    while (this.position !== position) {
      const forward = this.position < position;
      const move = this.moves[forward ? this.position : this.position - 1];
      this.position += forward ? 1 : -1;
      const { lane } = move;
      lane.grid.press(this.replay, move.x, move.y);
      if (forward) lane.made.push(move);
      else lane.made.pop();
      if (move.wasted) lane.wasted += forward ? 1 : -1;
    }
  }
}

/** @import { Cell, Progress } from "../protocol/types.js" */

/** @typedef {Cell & { ms: number, seat: number, toGo: number, percent: number, wasted: boolean }} ScoredPress */
/** @typedef {{ seat: number, takenAt?: number }} Lead `takenAt` is when it was taken from another, by the server's clock */

/** How far the racers of one round have come, as far as this viewer is told. */
export class Scoresheet {
  /** @type {{ start: number, exact: boolean, presses: ScoredPress[] } | undefined} Only spectators get each press. */
  detail;
  /** @type {Lead | undefined} Whoever draws level does not take it. */
  lead;
  /** @type {Map<number, number>} by seat */
  #percent = new Map();

  /** @param {number} seat */
  percentOf(seat) {
    return this.#percent.get(seat) ?? 0;
  }

  /**
   * @param {Progress} progress
   * @param {number} now
   */
  addPresses({ from, start, exact, steps, percent, wasted }, now) {
    const [before, isWasted] = [this.lead, new Set(wasted)];
    const added = steps.map(([ms, seat, x, y, toGo], i) => {
      return { ms, seat, x, y, toGo, percent: percent[i], wasted: isWasted.has(from + i) };
    });
    this.detail = { start, exact, presses: (this.detail?.presses.slice(0, from) ?? []).concat(added) };
    if (from === 0) {
      this.#percent.clear();
      this.lead = undefined;
    }
    for (const press of added) this.#advance(press.seat, press.percent);
    this.#noteChange(before, now);
  }

  /**
   * @param {[seat: number, percent: number][]} standings of a hidden race
   * @param {number} now
   */
  setStandings(standings, now) {
    const before = this.lead;
    this.#percent = new Map(standings);
    const best = Math.max(0, ...this.#percent.values());
    const ahead = standings.filter(([, percent]) => percent === best && best > 0).map(([seat]) => ({ seat }));
    // The standings do not say which of several came first.
    this.lead = ahead.length === 1 ? ahead[0] : ahead.find(({ seat }) => seat === before?.seat);
    this.#noteChange(before, now);
  }

  /** @param {number} seat */
  forget(seat) {
    this.#percent.delete(seat);
    if (this.lead?.seat === seat) this.lead = undefined;
  }

  /**
   * @param {number} seat
   * @param {number} percent
   */
  #advance(seat, percent) {
    const toBeat = this.lead ? this.percentOf(this.lead.seat) : 0;
    this.#percent.set(seat, percent);
    if (percent > toBeat) this.lead = { seat };
  }

  /**
   * @param {Lead | undefined} before
   * @param {number} now
   */
  #noteChange(before, now) {
    if (!before || !this.lead) return;
    this.lead = this.lead.seat === before.seat ? before : { seat: this.lead.seat, takenAt: now };
  }
}

/** Time on this device. It stands still while the page is out of sight. */
export class Stopwatch {
  #counted = 0;
  /** @type {number | undefined} */
  #since;
  #running = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.set(this.ms, this.#running));
  }

  get ms() {
    return Math.round(this.#counted + (this.#since === undefined ? 0 : performance.now() - this.#since));
  }

  /**
   * @param {number} ms
   * @param {boolean} running
   */
  set(ms, running) {
    this.#counted = ms;
    this.#running = running;
    this.#since = running && !document.hidden ? performance.now() : undefined;
  }
}

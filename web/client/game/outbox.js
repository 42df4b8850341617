/** @import { Command, Message, You } from "../protocol/types.js" */

const MAX_UNANSWERED = 64;

/**
 * @typedef {object} Pending
 * @property {number} n
 * @property {Command} command
 * @property {number} at when it was made
 * @property {boolean} [collides] a teammate has pressed the same cell, so the server should refuse it
 */

/** @typedef {{ pending: Pending[], answered: number, you?: You }} Unanswered */

/** A client's numbered commands, kept until they are answered. */
export class Outbox {
  /** @type {Pending[]} */
  pending;
  #answered;
  /** @type {You | undefined} */
  #you;

  /** @param {Unanswered} [earlier] what an earlier load of the page left, under the same client id */
  constructor({ pending, answered, you } = { pending: [], answered: 0 }) {
    this.pending = pending.map((each) => ({ ...each, at: 0 }));
    this.#answered = answered;
    this.#you = you;
  }

  /** @returns {Unanswered} */
  toJSON() {
    return { pending: this.pending, answered: this.#answered, you: this.#you };
  }

  /**
   * @param {Command} command
   * @param {number} at
   * @returns {Pending | undefined} undefined if too many are unanswered
   */
  add(command, at) {
    if (this.pending.length >= MAX_UNANSWERED) return undefined;
    const pending = { n: this.#answered + this.pending.length + 1, command, at };
    this.pending.push(pending);
    return pending;
  }

  /**
   * Drops the commands that a message answers.
   * @param {Message} message
   * @param {boolean} shared whether other players press the same board
   * @returns {Pending[]} those among them that did not take effect, or may not have
   */
  acknowledge(message, shared) {
    switch (message.t) {
      case "welcome":
        return message.you ? this.#resume(message.you) : [];
      case "state":
        this.#answer(message.you?.acked ?? 0);
        break;
      case "ack":
        this.#answer(message.n);
        break;
      case "refused":
        return this.#answer(message.n).filter(({ n }) => n === message.n);
      case "delta":
        for (const [seat, x, y, link, n] of this.pending.length ? (message.presses ?? []) : []) {
          if (seat !== this.#you?.seat) {
            if (shared) this.#markCollisions(x, y);
          } else if (link === this.#you.link) this.#answer(n);
        }
        break;
    }
    return [];
  }

  /** @param {You} you */
  #resume(you) {
    // Nothing is sent before the first welcome.
    const forgotten = this.#you !== undefined && (you.link !== this.#you.link || you.acked < this.#answered);
    this.#you = you;
    const lost = forgotten ? this.pending.splice(0) : [];
    this.#answer(you.acked);
    this.#answered = you.acked;
    return lost;
  }

  /** @param {number} n */
  #answer(n) {
    const answered = this.pending.splice(0, Math.max(0, n - this.#answered));
    this.#answered = Math.max(this.#answered, n);
    return answered;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #markCollisions(x, y) {
    for (const pending of this.pending) {
      const { command } = pending;
      if (command.t === "press" && command.x === x && command.y === y) pending.collides = true;
    }
  }
}

/** @import { Failure } from "../lib/api.js" */
/** @import { Hello, Message } from "../protocol/types.js" */
/** @import { Connection, Transport } from "./transports.js" */
import { eventStream, webSocket } from "./transports.js";

/**
 * "closed" is for good. The failure is the server's, or has the code "lost", or "unopened" if the socket never opened.
 * @typedef {{ state: "connecting" | "open" | "retrying" | "closed" } & Partial<Failure>} Link
 */

/**
 * @typedef {object} SocketOptions
 * @property {string} room its id, as in a path
 * @property {() => Hello} hello
 * @property {(message: Message) => void} onMessage
 * @property {(link: Link) => void} onLink
 * @property {() => boolean} isTimed whether a clock runs on the screen
 */

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
/** A socket that has been quiet for this long is pinged. A clock must soon stop with a frozen server, so then it is sooner. */
const IDLE_MS = 15_000;
const TIMED_IDLE_MS = 2000;
/** After this long without an answer to a command, a ping checks whether the socket is still alive. */
const PING_AFTER_MS = 1500;
const ANSWER_MS = 5000;
const WELCOME_MS = 10_000;
/** A WebSocket that has brought nothing after this long may be held up by a proxy, so a stream is tried. */
const FALLBACK_MS = 3000;
/** The backoff resets once a socket has lasted this long or had a command answered. A welcome alone could loop. */
const STABLE_MS = 5000;

/** A room's socket, which notices silence, reconnects by itself, and does without a WebSocket where it must. */
export class RoomSocket {
  /** @type {Link} */
  link = { state: "connecting" };
  /** @type {number | undefined} Since when a ping, or the wish for a new socket, has gone unanswered. */
  askedAt;
  /** @type {number | undefined} When the socket was lost, until another is welcomed. */
  lostAt;
  /** @type {Connection | undefined} */
  #socket;
  /** @type {Transport | undefined} The one to try first: a WebSocket if one has ever worked here, or else what has. */
  #proven;
  #options;
  #failures = 0;
  #welcomedAt = Number.POSITIVE_INFINITY;
  #hadAnswer = false;
  /** @type {"answer" | "pong" | undefined} */
  #awaiting;
  /** The one timer: to retry, to ping, or to give up on an answer. */
  #timer = 0;

  /** @param {SocketOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** Opens a new socket now, in place of any other. */
  reconnect(transport = this.#proven ?? webSocket) {
    this.abandon();
    if (this.link.state === "open") this.link = { state: "connecting" };
    /** @type {Omit<Link, "state">} */
    let cause = { code: "unopened" };
    let mayFallBack = transport === webSocket;
    const fail = () => (mayFallBack ? this.reconnect(eventStream) : this.#retry({ code: "lost", ...cause }));
    this.#socket = transport(this.#options.room, {
      onOpen: () => {
        cause = {};
        this.#socket?.send(this.#options.hello());
      },
      onMessage: (text) => {
        /** @type {Message} */
        const message = JSON.parse(text);
        cause = message.t === "error" ? message : {};
        mayFallBack = false;
        if (this.#proven !== webSocket) this.#proven = transport;
        this.#receive(message);
      },
      onClose: ({ code = 0, reason }) => {
        if (code >= 4400 && code < 4500) this.close({ code: reason, ...cause });
        else if (code === 1000 && !mayFallBack) this.close({ code: "left" });
        else fail();
      },
    });
    this.#expectAnswer(mayFallBack ? FALLBACK_MS : WELCOME_MS, fail);
  }

  /**
   * Sends a message if the socket is open, and says whether it was.
   * @param {object} message
   * @param {boolean} [answered] whether the server answers it, so that silence calls for a ping
   */
  send(message, answered = false) {
    if (this.link.state !== "open" || !this.#socket) return false;
    this.#socket.send(message);
    if (answered && this.#awaiting === undefined) {
      this.#awaiting = "answer";
      this.#after(PING_AFTER_MS, () => this.wake());
    }
    return true;
  }

  /** Notes that this socket has had a command answered. */
  noteAnswer() {
    this.#hadAnswer = true;
  }

  /** Checks the socket at once, for a page whose timers may have slept. */
  wake() {
    if (this.link.state === "retrying" && !this.#socket) this.reconnect();
    else if (this.#awaiting !== "pong" && this.send({ t: "ping" }))
      this.#expectAnswer(ANSWER_MS, () => this.#retry({ code: "lost" }));
  }

  /** @param {Omit<Link, "state">} [cause] */
  close(cause = {}) {
    this.abandon();
    this.#setLink({ state: "closed", ...cause });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#awaiting = undefined;
    if (message.t !== "error") this.askedAt = undefined;
    const welcomed = message.t === "welcome";
    if (welcomed) {
      this.#welcomedAt = performance.now();
      this.lostAt = undefined;
      this.link = { state: "open" };
    }
    this.#after(IDLE_MS, () => this.wake());
    this.#options.onMessage(message);
    const idle = this.#socket !== undefined && this.#awaiting === undefined;
    if (idle && this.#options.isTimed()) this.#after(TIMED_IDLE_MS, () => this.wake());
    if (welcomed && this.link.state === "open") this.#options.onLink(this.link);
  }

  /** @param {Omit<Link, "state">} cause */
  #retry(cause) {
    const lasted = performance.now() - this.#welcomedAt > STABLE_MS;
    if (lasted || (this.#hadAnswer && cause.code !== "rate_limited")) this.#failures = 0;
    this.#hadAnswer = false;
    this.lostAt ??= performance.now();
    this.#welcomedAt = Number.POSITIVE_INFINITY;
    this.abandon();
    const ceiling = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures);
    this.#failures++;
    this.#after(ceiling * (0.25 + 0.75 * Math.random()), () => this.reconnect());
    this.#setLink({ state: "retrying", ...cause });
  }

  /**
   * @param {number} ms
   * @param {() => void} otherwise
   */
  #expectAnswer(ms, otherwise) {
    this.#awaiting = "pong";
    this.askedAt ??= performance.now();
    this.#after(ms, otherwise);
  }

  /** Lets go of the socket without a word to the page. */
  abandon() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} work
   */
  #after(ms, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, ms);
  }

  /** @param {Link} link */
  #setLink(link) {
    this.link = link;
    this.#options.onLink(link);
  }
}

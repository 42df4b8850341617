/** @import { Glimpse } from "./glimpse.js" */
/** @import { Failure } from "../lib/api.js" */
/** @import { Reading } from "./clock.js" */
/** @import { Pending, Unanswered } from "./outbox.js" */
/** @import { Link } from "./socket.js" */
/** @import { Cell, Command, Message, Signal } from "../protocol/types.js" */
import { ApiError, readersToken, UPGRADE_NEEDED } from "../lib/api.js";
import { carry, takeCarried } from "../lib/carry.js";
import { pause, rebuildAll } from "../lib/render.js";
import { BlockDetector } from "./blocked.js";
import { isTimed, readClock } from "./clock.js";
import { isKnown } from "./known.js";
import { Mirror } from "./mirror.js";
import { Outbox } from "./outbox.js";
import { forgetUnseen } from "./shares.js";
import { RoomSocket } from "./socket.js";

/**
 * @typedef {object} Topics
 * @property {Message} message a message from the server, after it has been applied
 * @property {Link} link the connection changed
 * @property {{ commands: Pending[], failure: Failure }} refused commands that did not take effect
 * @property {undefined} change anything may have changed
 */

/** A command that has waited this long for its answer is shown as waiting. */
export const PENDING_MS = 400;

const POLL_MS = 25;

/** The version of the protocol that this page speaks. The server keeps it out of a room that needs a later one. */
const FORMAT = 3;

/** A server that closes a socket for one of these causes is there, and its clocks run. */
const CLIENTS_FAULTS = ["slow", "rate_limited", "out_of_order", "replaced"];

/** One visit to a room: its mirror, this client's unanswered commands, and the socket under both. */
export class Session {
  /** @type {Mirror | undefined} Set by the first welcome, and until then by a glimpse. */
  mirror;
  welcomed = false;
  #outbox;
  #socket;
  #blocks;
  #clockOffset = 0;
  /** When the room last changed, which shows that it is being served. */
  #changedAt = 0;
  /** @type {{ [Name in keyof Topics]: ((detail: Topics[Name]) => void)[] }} */
  #listeners = { message: [], link: [], refused: [], change: [] };
  #closing = new AbortController();
  /** @type {Map<Pending, (refusal?: Error) => void>} */
  #requests = new Map();

  /**
   * @param {string} id a room's id, or its watch id
   * @param {"player" | "spectator"} role
   * @param {() => string | undefined} [token] asked at each hello
   * @param {{ ready?: Promise<unknown>, glimpse?: Glimpse }} [start] the first hello waits until the token is ready
   */
  constructor(id, role, token = readersToken, { ready = Promise.resolve(), glimpse } = {}) {
    this.id = id;
    this.role = role;
    this.#blocks = new BlockDetector(id, token);
    /** @type {{ client: string, outbox: Unanswered } | undefined} */
    const earlier = takeCarried("outbox", id);
    this.#outbox = new Outbox(earlier?.outbox);
    // crypto.randomUUID is missing on plain HTTP.
    const client =
      earlier?.client ?? Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
    this.#socket = new RoomSocket({
      room: encodeURIComponent(id),
      hello: () => ({
        t: "hello",
        format: FORMAT,
        role,
        token: token(),
        client: role === "player" ? client : undefined,
      }),
      onMessage: (message) => this.#receive(message),
      isTimed: () => this.mirror !== undefined && isTimed(this.mirror.room),
      onLink: (link) => {
        // The first socket has failed or was turned away, so the glimpse will not come true.
        if (!this.welcomed) this.mirror = undefined;
        this.#blocks.note(link);
        this.#emit("link", link);
        this.#emit("change", undefined);
      },
    });
    // Commands of an earlier load may be in the glimpse already, and would show twice.
    if (glimpse && !earlier) {
      this.mirror = glimpse.mirror;
      this.#clockOffset = glimpse.now - performance.now();
    }
    const { signal } = this.#closing;
    ready.then(
      () => signal.aborted || this.rejoin(),
      () => this.close(),
    );
    for (const type of ["visibilitychange", "online"]) addEventListener(type, () => this.#socket.wake(), { signal });
    const depart = () => {
      // The next load sends these as the same client, so each still counts once.
      if (this.pending.length > 0 && this.link.state !== "closed")
        carry("outbox", id, { client, outbox: this.#outbox });
      // The back/forward cache would keep the socket open, and its player online.
      this.#closing.abort();
      this.#socket.abandon();
    };
    addEventListener("pagehide", depart, { signal });
  }

  get link() {
    return this.#socket.link;
  }

  /** Whether the server answers requests, but no socket gets through to it. */
  get blocked() {
    return this.#blocks.blocked && this.link.code === "unopened";
  }

  /** Whether any trouble with the socket is known to lie on this side, so that the room goes on without this page. */
  get isCutOff() {
    return !navigator.onLine || this.blocked || CLIENTS_FAULTS.includes(this.link.code ?? "");
  }

  get pending() {
    return this.#outbox.pending;
  }

  /**
   * @template {keyof Topics} Name
   * @param {Name} name
   * @param {(detail: Topics[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners[name].push(listener);
  }

  /** The server's time, since a device's own clock can be wrong, or be set meanwhile. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /** @returns {Reading} */
  get clock() {
    if (!this.mirror) return { time: this.now() };
    const { askedAt = Infinity, lostAt = Infinity } = this.#socket;
    // Other commands can wait for the solver, so their delay says nothing.
    const pressedAt = this.pending.find(({ command }) => command.t === "press")?.at ?? Infinity;
    return readClock(this.mirror.room, {
      now: this.now(),
      lostAt: lostAt + this.#clockOffset,
      askedAt: Math.min(askedAt, Math.max(pressedAt, this.#changedAt)) + this.#clockOffset,
      cutOff: this.isCutOff,
    });
  }

  /** The time that a round's clocks go by, which stands still in a pause and while the server is away. */
  gameTime() {
    return this.clock.time;
  }

  /** This client's presses of this round that are unanswered and expected to count. */
  pendingPresses() {
    const room = this.mirror?.room;
    if (room?.phase !== "playing" && room?.phase !== "editing") return [];
    const made = [];
    const undoable = [];
    for (const { command, at, collides } of this.pending) {
      if (!("round" in command) || command.round !== room.round || collides) continue;
      if (command.t === "press") undoable.push({ x: command.x, y: command.y, at });
      // Only the server knows what an undo takes back, unless that press is waiting too.
      const cell = command.t === "press" ? undoable.at(-1) : command.t === "undo" && undoable.pop();
      if (cell) made.push(cell);
    }
    return made;
  }

  /** The board that this client presses: the confirmed one under its pending presses, since presses commute. */
  ownBoard() {
    const { mirror } = this;
    if (!mirror) return undefined;
    const confirmed = mirror.boardOf(mirror.you?.seat ?? -1);
    const own = this.pendingPresses().reduce((grid, { x, y }) => grid?.press(mirror.circuit, x, y), confirmed?.clone());
    return forgetUnseen(own, mirror.sight);
  }

  /** @param {Cell} cell */
  press({ x, y }) {
    const room = this.mirror?.room;
    return room !== undefined && this.command({ t: "press", round: room.round, x, y, seen: room.v });
  }

  /**
   * Sends a command, now or after reconnecting, and says whether it was taken.
   * @param {Command} command
   */
  command(command) {
    if (!this.mirror?.you || this.link.state === "closed") return false;
    const pending = this.#outbox.add(command, performance.now());
    if (pending) this.#send(pending);
    this.#emit("change", undefined);
    return pending !== undefined;
  }

  /**
   * As `command`, but waits for the answer. A refusal rejects, in place of a `refused` event.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  request(command) {
    return new Promise((resolve, reject) => {
      if (!this.command(command)) throw new ApiError({ code: "unanswered" });
      this.#requests.set(this.pending[this.pending.length - 1], (refusal) => (refusal ? reject(refusal) : resolve()));
    });
  }

  /**
   * Waits until something holds of the room, or the visit is over.
   * @param {(mirror: Mirror) => boolean} holds
   */
  async until(holds) {
    while (this.link.state !== "closed" && !(this.mirror && holds(this.mirror))) await pause(POLL_MS);
  }

  /** Leaves the last result for what follows it. */
  moveOn() {
    this.mirror?.moveOn();
    this.#emit("change", undefined);
  }

  /** @param {Signal} signal sent only if the socket is open */
  signal(signal) {
    return this.#socket.send(signal);
  }

  /** Says hello again, which is how a new name or token reaches the room. */
  rejoin() {
    if (this.link.state !== "closed") this.#socket.reconnect();
  }

  close() {
    this.#closing.abort();
    this.#socket.close();
  }

  /** @param {Pending} pending */
  #send({ command, n }) {
    this.#socket.send({ ...command, n }, true);
  }

  /** @param {Message} message */
  #receive(message) {
    if ((message.t === "welcome" || message.t === "state") && !isKnown(message.room)) {
      return this.#socket.close({ code: UPGRADE_NEEDED });
    }
    if (message.t === "welcome" || message.t === "pong") this.#clockOffset = message.now - performance.now();
    if ("v" in message || "room" in message) this.#changedAt = performance.now();
    if (this.welcomed) this.mirror?.apply(message, this.now());
    else if (message.t === "welcome") this.mirror = new Mirror(message.room, message.you, message.departed_presses);
    this.welcomed ||= message.t === "welcome";
    // An erased name must leave every part of the page.
    if (message.t === "renamed" || message.t === "welcome") rebuildAll();
    const before = this.pending.length;
    const commands = this.#outbox.acknowledge(message, this.mirror?.shared ?? false);
    if (message.t === "welcome") for (const pending of this.pending) this.#send(pending);
    else if (this.pending.length < before) this.#socket.noteAnswer();
    this.#emit("message", message);
    const cause = message.t === "refused" ? message : { code: "forgotten" };
    const unclaimed = commands.filter((pending) => !this.#requests.has(pending));
    if (unclaimed.length) this.#emit("refused", { commands: unclaimed, failure: cause });
    for (const [pending, finish] of this.#requests) {
      if (this.pending.includes(pending)) continue;
      this.#requests.delete(pending);
      finish(commands.includes(pending) ? new ApiError(cause) : undefined);
    }
    this.#emit("change", undefined);
  }

  /**
   * @template {keyof Topics} Name
   * @param {Name} name
   * @param {Topics[Name]} detail
   */
  #emit(name, detail) {
    for (const listener of this.#listeners[name]) listener(detail);
  }
}

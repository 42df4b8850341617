// A racer without a page, for tests that need hundreds. It moves to another node when its own goes away.
import { WebSocket } from "ws";
import { closeWithPages, until } from "./harness.js";

export class Racer {
  room;
  #socket;
  #asleep = false;
  #sent = 0;
  #waiting = new Map();

  static async join(nodes, id, name) {
    const racer = Object.assign(new Racer(), { nodes, id, name, guest: await nodes.at(-1).guest(name) });
    closeWithPages(() => racer.sleep());
    await racer.wake();
    return racer;
  }

  async wake() {
    this.#asleep = false;
    this.room = undefined;
    this.#connect(this.nodes[0]);
    await until(() => this.room, "a welcome");
  }

  sleep() {
    this.#asleep = true;
    this.#socket.terminate();
  }

  playing(round) {
    return until(() => this.room.round === round && this.room.phase === "playing", `round ${round}`);
  }

  /** Waits for the answer, and fails if it is a refusal. */
  send(command) {
    const n = ++this.#sent;
    const text = JSON.stringify({ round: this.room.round, ...command, n });
    if (this.#socket.welcomed) this.#socket.send(text);
    return new Promise((resolve, reject) => this.#waiting.set(n, { text, resolve, reject }));
  }

  pressAll(cells) {
    return Promise.all(cells.map(([x, y]) => this.send({ t: "press", x, y })));
  }

  #connect(node) {
    const socket = new WebSocket(`${node.url.replace("http", "ws")}/ws/${this.id}`);
    this.#socket = socket;
    socket.on("open", () =>
      socket.send(JSON.stringify({ t: "hello", role: "player", token: this.guest.token, client: "a" })),
    );
    socket.on("error", () => {}).on("close", () => this.#asleep || this.#connect(this.nodes.at(-1)));
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      this.room = message.room ?? this.room;
      if (message.t === "refused") this.#waiting.get(message.n)?.reject(new Error(message.message));
      const answered = message.you?.acked ?? message.n ?? message.presses?.at(-1)[4] ?? 0;
      for (const [n, { resolve }] of this.#waiting) if (n <= answered && this.#waiting.delete(n)) resolve();
      if (message.t !== "welcome") return;
      socket.welcomed = true;
      for (const { text } of this.#waiting.values()) socket.send(text);
    });
  }
}

/** @import { Link } from "./socket.js" */
import { api } from "../lib/api.js";
import { url } from "../lib/paths.js";

/**
 * A browser does not say why a socket failed. It is taken as blocked if plain requests succeed before and after.
 * A server that is shutting down still answers those, but says that it is not ready.
 */
export class BlockDetector {
  #answered = 0;
  #room;
  #token;

  /**
   * @param {string} room
   * @param {() => string | undefined} token
   */
  constructor(room, token) {
    this.#room = room;
    this.#token = token;
  }

  get blocked() {
    return this.#answered >= 2;
  }

  /** @param {Link} link the socket's, each time that it changes */
  async note({ code }) {
    const reachable = code === "unopened" && (await this.#probe().catch(() => false));
    this.#answered = reachable ? this.#answered + 1 : 0;
  }

  async #probe() {
    await api("GET", `/rooms/${this.#room}`, { token: this.#token() });
    return (await fetch(url("/readyz"))).ok;
  }
}

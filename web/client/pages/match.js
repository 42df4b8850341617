/** @import { Pool, Search } from "../compete/types.js" */
import { veiledBoard } from "../compete/lamps.js";
import { POOLS, pause, poolName } from "../compete/shared.js";
import { tabs } from "../compete/tabs.js";
import { ApiError, api, messageOf } from "../lib/api.js";
import { fill, h, setText, setTitle } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { apiAsGuest, currentGuest, goToRoom } from "../lib/identity.js";
import { load, save } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/notices.js";

const RETRY_MS = 1500;

/** @param {HTMLElement} main */
export default async function match(main) {
  setTitle("Quick match");
  const asked = new URLSearchParams(location.search).get("search");
  // Coming back from the room must not start another search.
  history.replaceState(null, "", "/match");
  /** @type {{ pools: Pool[] }} */
  const { pools } = await api("GET", "/match/pools");
  const page = new MatchPage(
    pools,
    [asked, load().pool].find((name) => name && Object.hasOwn(POOLS, name)) ?? "classic",
  );
  fill(main, page.element);
  addEventListener("pagehide", () => page.abandon());
  if (asked !== null) page.search();
}

class MatchPage {
  #pools;
  #pool;
  /** @type {{ since: number } | undefined} The search that is on. An answer to any other is dropped. */
  #current;
  /** @type {Promise<unknown>} Joining and cancelling must reach the server in the order asked for. */
  #lastChange = Promise.resolve();
  #picture = h("div");
  #wait = h("p", { class: "wait", role: "timer" });
  #status = h("p", { role: "status" });
  #detail = h("p", { class: "muted" });
  #toggle = button("", () => (this.#current ? this.#cancel() : void this.search()));
  #bot = button("Race a bot now", () => this.#playBot(), { class: "primary large", icon: "bot" });

  /**
   * @param {Pool[]} pools
   * @param {string} pool
   */
  constructor(pools, pool) {
    this.#pools = pools;
    this.#pool = pool;
    const choice = tabs(
      "Pool",
      pools.map(({ name, side }) => [name, poolName(name), `${side}×${side}`]),
      pool,
      (name) => this.#choose(name),
    );
    this.element = h(
      "div",
      { class: "quick-match stack" },
      h("h1", {}, "Quick match"),
      choice,
      this.#picture,
      h("div", {}, this.#wait, this.#status, this.#detail),
      h("div", { class: "row center" }, this.#toggle, this.#bot),
      h("a", { href: "/leaderboards" }, "Leaderboards"),
    );
    this.#drawPicture();
    this.#rest();
    setInterval(() => this.#current && setText(this.#wait, clock(performance.now() - this.#current.since)), 200);
  }

  async search() {
    const mine = { since: performance.now() };
    this.#show(mine, "Looking for an opponent…", "");
    for (let joined = false; this.#current === mine; ) {
      try {
        /** @type {Search} */
        const search = await (joined ? apiAsGuest("GET", "/match?wait=true") : this.#change("PUT", "/match"));
        if (this.#current !== mine) return;
        joined = true;
        mine.since = Math.min(mine.since, performance.now() - (search.waited_ms ?? 0));
        this.#follow(search);
      } catch (error) {
        if (this.#current !== mine) return;
        const passing =
          error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
        if (!passing) return this.#rest(messageOf(error));
        setText(this.#detail, "The server is not answering. Still trying…");
        joined = false;
        await pause(RETRY_MS);
      }
    }
  }

  /** Leaves the queue as the page goes, so that nobody is matched with a player who has gone. */
  abandon() {
    if (!this.#current) return;
    this.#rest();
    const headers = { Authorization: `Bearer ${currentGuest()?.token}` };
    fetch("/api/v1/match", { method: "DELETE", headers, keepalive: true }).catch(() => {});
  }

  /** @param {Search} search */
  #follow({ state, room, rating = 0, window, bot }) {
    if (room) {
      this.#rest("Opponent found.");
      return goToRoom(room);
    }
    if (state === "idle") return this.#rest("The search was ended in another tab.");
    setText(this.#detail, window ? `Rated ${rating - window} to ${rating + window}, and widening` : "Of any rating");
    if (bot && this.#bot.hidden) {
      this.#bot.hidden = false;
      announce("Nobody yet. You can race a bot now, or keep waiting.");
    }
  }

  async #cancel() {
    this.#rest();
    const search = await this.#change("DELETE", "/match");
    if (search.room) this.#follow(search);
  }

  async #playBot() {
    this.#rest();
    this.#follow(await this.#change("POST", "/match/bot"));
  }

  /**
   * @param {string} method
   * @param {string} path
   * @returns {Promise<Search>}
   */
  #change(method, path) {
    const body = method === "DELETE" ? undefined : { pool: this.#pool };
    /** @type {Promise<Search>} */
    const answer = this.#lastChange.then(() => apiAsGuest(method, path, body));
    this.#lastChange = answer.catch(() => {});
    return answer;
  }

  /** @param {string} pool */
  #choose(pool) {
    this.#pool = pool;
    save({ pool });
    this.#drawPicture();
    if (this.#current) this.search();
  }

  #drawPicture() {
    fill(this.#picture, veiledBoard(this.#pools.find(({ name }) => name === this.#pool)?.side ?? 5));
  }

  #rest(status = "A best of three against someone of your strength.") {
    this.#show(undefined, status, "You both get the same board, and see only each other's progress.");
  }

  /**
   * @param {{ since: number } | undefined} search
   * @param {string} status
   * @param {string} detail
   */
  #show(search, status, detail) {
    this.#current = search;
    this.element.classList.toggle("searching", Boolean(search));
    this.#toggle.className = search ? "button large" : "button large primary";
    this.#wait.hidden = !search;
    this.#bot.hidden = true;
    setText(this.#wait, clock(0));
    setText(this.#toggle, search ? "Cancel" : "Find an opponent");
    setText(this.#status, status);
    setText(this.#detail, detail);
  }
}

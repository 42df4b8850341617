/** @import { Level } from "../protocol/types.js" */
/** @import { Pool, Search } from "../protocol/competing.js" */
import { veiledBoard } from "../compete/lamps.js";
import { poolName } from "../compete/shared.js";
import { tabs } from "../compete/tabs.js";
import { ApiError, api, messageOf } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { fill, h, setText } from "../lib/dom.js";
import { clock, facts } from "../lib/format.js";
import { apiAsGuest, currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { pause } from "../lib/render.js";
import { goToRoom } from "../lib/rooms.js";
import { play, prepareSound } from "../lib/sound.js";
import { load, save } from "../lib/storage.js";
import { alertInTitle, setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, disclosure } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { shield } from "../ui/shield.js";

const RETRY_MS = 1500;
const CHIME_MS = 400;

/** @param {HTMLElement} main */
export default async function match(main) {
  setTitle(phrase("kind.match"));
  const asked = new URLSearchParams(location.search).get("search");
  // Coming back from the room must not start another search.
  history.replaceState(history.state, "", url("/match"));
  /** @type {{ pools: Pool[] }} */
  const { pools } = await api("GET", "/match/pools");
  const usual = [load().pool, "classic"];
  const peopled = pools.filter(({ waiting }) => waiting > 0).map(({ name }) => name);
  // Any opponent is better than none.
  const wishes = [asked, ...usual.filter((name) => name && peopled.includes(name)), ...peopled, ...usual];
  const page = new MatchPage(pools, wishes.find((name) => pools.some((pool) => pool.name === name)) ?? "classic");
  fill(main, page.element);
  keepAwake();
  prepareSound();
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
  #bot = button(phrase("match.bot"), () => this.#playBot(), { class: "primary large", icon: "bot" });
  #beginnerBot = button(phrase("match.beginnerBot"), () => this.#playBot("beginner"), { class: "small" });
  #chosen = h("p", { class: "muted" });

  /**
   * @param {Pool[]} pools
   * @param {string} pool
   */
  constructor(pools, pool) {
    this.#pools = pools;
    this.#pool = pool;
    const choice = tabs(
      phrase("match.pool"),
      pools.map(({ name, side }) => [name, poolName(name), `${side}×${side}`]),
      pool,
      (name) => this.#choose(name),
    );
    this.element = h(
      "div",
      { class: "quick-match stack" },
      h("h1", {}, phrase("kind.match")),
      this.#chosen,
      this.#picture,
      h("div", {}, this.#wait, this.#status, this.#detail),
      h("div", { class: "row center" }, this.#toggle, this.#bot),
      h("div", {}, this.#beginnerBot),
      disclosure(phrase("match.otherPools"), choice),
      h("a", { href: url("/leaderboards") }, phrase("leaders.title")),
    );
    this.#drawPicture();
    this.#showIdle();
    setInterval(() => this.#current && setText(this.#wait, clock(performance.now() - this.#current.since)), 200);
  }

  async search() {
    const mine = { since: performance.now() };
    this.#show(mine, phrase("match.looking"), "");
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
        if (!(error instanceof ApiError && error.passing)) return this.#showIdle(messageOf(error));
        setText(this.#detail, phrase("match.trouble"));
        joined = false;
        await pause(RETRY_MS);
      }
    }
  }

  /** Leaves the queue as the page goes, so that nobody is matched with a player who has gone. */
  abandon() {
    if (!this.#current) return;
    this.#showIdle();
    const headers = { Authorization: `Bearer ${currentGuest()?.token}` };
    fetch(url("/api/v1/match"), { method: "DELETE", headers, keepalive: true }).catch(() => {});
  }

  /** @param {Search} search */
  #follow({ state, room, rating = 0, window, bot }) {
    if (room) {
      const found = phrase("match.found");
      this.#showIdle(found);
      // The room's page has had no tap yet, and so may not sound. This one has, and waits for its notes to end.
      alertInTitle(found);
      play("notice");
      return void pause(document.hidden ? CHIME_MS : 0).then(() => goToRoom(room));
    }
    if (state === "idle") return this.#showIdle(phrase("match.elsewhere"));
    setText(
      this.#detail,
      window
        ? phrase("match.window", { low: String(rating - window), high: String(rating + window) })
        : phrase("match.any"),
    );
    if (bot && this.#bot.hidden) {
      this.#bot.hidden = false;
      this.#beginnerBot.hidden = bot !== "easy";
      shield(this.element);
      announce(phrase("match.nobody"));
    }
  }

  async #cancel() {
    this.#showIdle();
    const search = await this.#change("DELETE", "/match");
    if (search.room) this.#follow(search);
  }

  /** @param {Level} [level] in place of the one that fits the rating */
  async #playBot(level) {
    this.#showIdle();
    this.#follow(await this.#change("POST", "/match/bot", level));
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Level} [level]
   * @returns {Promise<Search>}
   */
  #change(method, path, level) {
    const body = method === "DELETE" ? undefined : { pool: this.#pool, level };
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
    else this.#showIdle();
  }

  #drawPicture() {
    const side = this.#pools.find(({ name }) => name === this.#pool)?.side ?? 5;
    fill(this.#picture, veiledBoard(side));
    setText(this.#chosen, facts(poolName(this.#pool), `${side}×${side}`));
  }

  #showIdle(status = phrase("match.about")) {
    this.#show(
      undefined,
      status,
      this.#pools.find(({ name }) => name === this.#pool)?.goal === "fewest"
        ? phrase("lobby.fewest")
        : phrase("match.detail"),
    );
  }

  /**
   * @param {{ since: number } | undefined} search
   * @param {string} status
   * @param {string} detail
   */
  #show(search, status, detail) {
    if (Boolean(search) !== Boolean(this.#current)) shield(this.element);
    this.#current = search;
    this.element.classList.toggle("searching", Boolean(search));
    this.#toggle.className = search ? "button large" : "button large primary";
    this.#wait.hidden = !search;
    this.#bot.hidden = true;
    this.#beginnerBot.hidden = true;
    setText(this.#wait, clock(0));
    setText(this.#toggle, search ? phrase("dialog.cancel") : phrase("match.find"));
    setText(this.#status, status);
    setText(this.#detail, detail);
  }
}

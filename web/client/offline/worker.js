// The service worker. It keeps one page, which holds all that works offline, and shows it for a level, and
// wherever the server does not answer. Every address is taken from its scope.
import { routeOf, worksOffline } from "./routes.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PAGE = `${scope}offline`;
/** Other copies of the game may lie under other paths of the same site. */
const CACHE_PREFIX = `lightsout:${scope}:`;
/** How long a silent server is waited for, where the page would work without it. */
const PATIENCE_MS = 5000;
const RELOADS = ["no-cache", "reload"];
/** What a proxy answers for a server that is down. */
const GATEWAY_FAILURES = [502, 503, 504];
/** @type {Record<string, string | undefined>} */
const TYPES = { js: "javascript", css: "text/css", svg: "image/svg" };

/**
 * @param {string} hash the release's
 * @param {string[]} routes those of all its pages
 */
export function work(hash, routes) {
  const copy = new Copy(hash);
  worker.addEventListener("install", (event) => event.waitUntil(copy.complete().then(() => worker.skipWaiting())));
  worker.addEventListener("activate", (event) => event.waitUntil(copy.dropOthers().then(() => worker.clients.claim())));
  worker.addEventListener("message", (event) => event.waitUntil(copy.complete(event.data).catch(() => {})));
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (request.method !== "GET") return;
    if (request.url.startsWith(copy.assets)) {
      return event.respondWith(copy.find(request.url).then((kept) => kept ?? fetch(request)));
    }
    const route = routeOf(new URL(request.url).pathname.slice(new URL(scope).pathname.length - 1));
    // The kept page may not be framed, so it is no help to a frame.
    if (request.destination === "document" && routes.includes(route)) event.respondWith(navigate(request, route, copy));
  });
}

/**
 * @param {Request} request
 * @param {string} route
 * @param {Copy} copy
 */
async function navigate(request, route, copy) {
  // A level needs nothing of the server, so only a reload waits for it. The page sees to it that the copy is renewed.
  const atHand = route === "/levels/*" && !RELOADS.includes(request.cache) && (await copy.find(PAGE));
  if (atHand) return atHand;
  const asked = fetch(request);
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => worksOffline(route) && setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked, silence]).catch(() => undefined);
  if (answer && !GATEWAY_FAILURES.includes(answer.status)) return answer;
  return (await copy.find(PAGE)) ?? asked;
}

/** One release's files in the browser's cache. */
class Copy {
  #hash;
  #name;
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();

  /** @param {string} hash */
  constructor(hash) {
    this.#hash = hash;
    this.#name = CACHE_PREFIX + hash;
    this.assets = `${scope}assets/${hash}/`;
  }

  /** @param {string} address */
  find(address) {
    return caches.match(address, { cacheName: this.#name, ignoreVary: true }).catch(() => undefined);
  }

  /**
   * Fetches whatever is missing, and keeps all of that or none.
   * @param {{ language?: string, renew?: boolean }} [wish] without a language, that of the last copy. `renew` fetches the
   * page again, since it says what the site is called and who may play, which can change within a release.
   */
  complete({ language, renew = false } = {}) {
    const change = this.#lastChange.then(async () => this.#fill(language ?? (await keptLanguage()), renew));
    this.#lastChange = change.catch(() => {});
    return change;
  }

  async dropOthers() {
    for (const name of await copyNames()) if (name !== this.#name) await caches.delete(name);
  }

  /**
   * @param {string | undefined} language
   * @param {boolean} renew
   */
  async #fill(language, renew) {
    const files = ["icon.svg", "pages/offline.js", "pages/offline.css"];
    if (language) files.push(`words/offline/${language}.js`);
    const wanted = [PAGE, ...files.map((file) => this.assets + file)];
    const cache = await caches.open(this.#name);
    const kept = (await cache.keys()).map(({ url }) => url);
    const missing = wanted.filter((address) => (renew && address === PAGE) || !kept.includes(address));
    const fetched = await Promise.all(missing.map((address) => this.#fetch(address)));
    await Promise.all(missing.map((address, i) => cache.put(address, fetched[i])));
    for (const address of kept) if (!wanted.includes(address)) await cache.delete(address, { ignoreVary: true });
  }

  /**
   * During an upgrade a node of another release may answer, with its own page or with a script that only reloads.
   * A hotel's network may answer with anything.
   * @param {string} address
   */
  async #fetch(address) {
    const response = await fetch(address, { redirect: "error" });
    const header = (/** @type {string} */ name) => response.headers.get(name) ?? "";
    const body = await response.clone().text();
    const genuine =
      address === PAGE
        ? body.includes(`/${this.#hash}/pages/offline.js`)
        : header("content-type").includes(String(TYPES[address.replace(/.*\./, "")]));
    if (response.ok && genuine && !header("cache-control").includes("no-store")) return response;
    throw new Error(`${address} is not of release ${this.#hash}`);
  }
}

const copyNames = async () => (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));

async function keptLanguage() {
  for (const name of (await copyNames()).reverse()) {
    for (const { url } of await (await caches.open(name)).keys()) {
      const language = /\/words\/.*\b(\w+)\.js$/.exec(url)?.[1];
      if (language) return language;
    }
  }
  return undefined;
}

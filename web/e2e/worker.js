// The copy of the game that the service worker keeps.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { eventually, PHONE } from "./harness.js";

export const PHONE_WITH_WORKER = { viewport: PHONE, serviceWorkers: "allow" };

export const keptFiles = (page) =>
  page.evaluate(async () => {
    const copies = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return copies
      .flat()
      .map(({ url }) => new URL(url).pathname)
      .sort();
  });

/** The path that the page's own release has its files under. */
const assetsOf = (page) => page.evaluate(() => `${document.documentElement.dataset.assets}/`);

/** Waits until the worker keeps the page's release in one language, and nothing else. */
export async function isKept(page, language = "en") {
  const assets = await assetsOf(page);
  const files = ["icon.svg", "pages/offline.css", "pages/offline.js", `words/offline/${language}.js`];
  const wanted = [...files.map((file) => assets + file), assets.replace(/assets.*/, "offline")];
  await eventually(() => keptFiles(page), wanted);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

export async function cutOff(server, page) {
  await server.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

/** Passes each request to the server that `choose` gives for its path, and answers 502 if that is down. It never answers without one. */
export async function startBalancer(choose) {
  const traffic = [];
  const balancer = createServer((from, back) => {
    const server = choose(from.url);
    if (!server) return;
    const onward = request(server.url + from.url, { method: from.method, headers: from.headers }, (answer) => {
      const passed = { path: from.url, bytes: answer.rawHeaders.join(": ").length };
      traffic.push(passed);
      answer.on("data", ({ length }) => (passed.bytes += length));
      answer.pipe(back.writeHead(answer.statusCode, answer.headers));
    });
    from.pipe(onward.on("error", () => back.writeHead(502).end()));
  });
  await once(balancer.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${balancer.address().port}`, traffic };
}

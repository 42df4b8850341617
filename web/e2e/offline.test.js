// The server is really stopped here, and the browser's own cache emptied, so that only the service worker can answer.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { promisify } from "node:util";
import {
  ALL_LOOKS,
  checkScreen,
  closePages,
  eventually,
  newPage,
  PHONE,
  ROOT,
  scratchFolder,
  startServer,
  stopAll,
  until,
  visit,
} from "./harness.js";
import { becomeGuest, follow, guestOf, listedStars, storedStars, winLevel } from "./levels.js";
import { clearBoard, click, playable, sees } from "./play.js";
import { startBehindProxy } from "./proxy.js";
import { heading } from "./rooms.js";

afterEach(closePages);
after(stopAll);

const PHONE_WITH_WORKER = { viewport: PHONE, serviceWorkers: "allow" };

const keptFiles = (page) =>
  page.evaluate(async () => {
    const copies = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return copies.flat().map(({ url }) => new URL(url).pathname);
  });

/** The path that the page's own release has its files under. */
const assetsOf = (page) => page.evaluate(() => new URL(".", document.querySelector("script").src).pathname);

/** Waits until the worker keeps the page's release in one language, and nothing else. */
async function isKept(page, language = "en") {
  const assets = await assetsOf(page);
  const files = ["boot.js", "icon.svg", "pages/offline.css", "pages/offline.js", `words/${language}.js`];
  const wanted = [...files.map((file) => assets + file), assets.replace(/assets.*/, "offline")];
  await eventually(async () => (await keptFiles(page)).sort(), wanted);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

async function cutOff(server, page) {
  await server.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

/** Passes each request to the server that `choose` gives for its path, and answers 502 if that is down. It never answers without one. */
async function startBalancer(choose) {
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

test("a phone wins a level with the server stopped, and a second device has its stars once it is back", async () => {
  const server = await startServer();
  const phone = await visit(server, "/", PHONE_WITH_WORKER);
  await isKept(phone);
  await cutOff(server, phone);

  await phone.goto("/learn");
  await clearBoard(phone);
  await sees(phone, "That is the Cross rule");
  await phone.goto("/b/cross-3x3-XQA");
  await clearBoard(phone);
  await sees(phone, /^Lights out in 1 press! · 0:\d\d\.\d$/);
  await phone.goto("/daily");
  await heading(phone, "This page needs the network");
  await checkScreen(phone, "en/offline");
  await follow(phone, "Front page");
  await playable(phone);
  if (process.env.SHOTS) await checkScreen(phone, "en/offline-home");
  await follow(phone, /^Levels/);
  await follow(phone, "Play level 1");
  await winLevel(phone, 1);
  await follow(phone, "Next level");
  await heading(phone, "Level 2");
  await click(phone, "Hint");
  await winLevel(phone, 2);
  assert.equal(await guestOf(phone), undefined);

  await server.start();
  await eventually(() => storedStars(server, phone), [3, 2]);
  const laptop = await newPage(server);
  await becomeGuest(server, laptop, await guestOf(phone));
  await laptop.goto("/levels");
  await eventually(() => listedStars(laptop), [3, 2, 0]);
  await isKept(phone);
});

test("under a path, the copy follows the language, and the game can be installed", async () => {
  const proxy = await startBehindProxy("/games/lights");
  const { server } = proxy;
  const page = await visit(proxy, "/games/lights/levels", PHONE_WITH_WORKER);
  await isKept(page);
  const { manifest, errors } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(
    [errors, manifest.startUrl, manifest.scope],
    [[], `${proxy.url}/games/lights/`, `${proxy.url}/games/lights/`],
  );
  for (const { url, sizes } of manifest.icons) {
    const png = Buffer.from(await (await fetch(url)).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }

  await page.goto("/games/lights/leaderboards");
  await click(page, "Language");
  await click(page, "Deutsch");
  await heading(page, /Bestenliste|Rangliste/);
  await isKept(page, "de");
  await cutOff(server, page);
  await page.reload();
  await heading(page, "Diese Seite braucht das Netz");
  if (process.env.SHOTS) await checkScreen(page, "de/offline", ALL_LOOKS);
  await follow(page, "Level spielen");
  await click(page, "Sprache");
  await click(page, "English");
  await sees(page, "Die gewählte Sprache wird geladen");
  await sees(page, "Level 1 spielen");
  assert.deepEqual(proxy.strays, []);
});

test("a first load with the offline copy is under 100 KB, and a silent server is not waited for", async (t) => {
  let server = await startServer();
  const balancer = await startBalancer(() => server);
  const page = await visit(balancer, "/", PHONE_WITH_WORKER);
  await isKept(page);
  const bytes = balancer.traffic.reduce((sum, each) => sum + each.bytes, 0);
  t.diagnostic(`the front page and the offline copy take ${bytes} bytes, headers included`);
  assert.ok(bytes > 30_000 && bytes < 100_000, JSON.stringify(balancer.traffic));
  assert.ok(!balancer.traffic.some(({ path }) => path.includes("words/de")));
  server = undefined;
  await page.goto("/levels/1");
  await playable(page);
});

/** Builds the server with one sentence of the client changed. */
async function buildNextRelease() {
  const [folder, words] = [scratchFolder(), join(ROOT, "web/client/words/en/levels.js")];
  const [changed, overlay, program] = ["levels.js", "overlay.json", "lightsout"].map((name) => join(folder, name));
  writeFileSync(changed, readFileSync(words, "utf8").replace("Play level {n}", "Begin level {n}"));
  writeFileSync(overlay, JSON.stringify({ Replace: { [words]: changed } }));
  const flags = ["-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", program];
  await promisify(execFile)("go", ["build", ...flags, "./cmd/lightsout"], { cwd: ROOT });
  return program;
}

test("a new release replaces the copy by itself, and a half-done upgrade spoils nothing", async () => {
  const [old, next] = [await startServer(), await startServer()];
  await next.stop();
  await next.start(await buildNextRelease());
  let choose = () => old;
  const balancer = await startBalancer((path) => choose(path));
  const page = await visit(balancer, "/levels", PHONE_WITH_WORKER);
  await isKept(page);
  const oldFiles = await keptFiles(page);

  // The new worker asks for its script, and at a later try for its page, and an old node answers. A try begins with sw.js.
  let stale = "none";
  for (const file of ["/pages/offline.js", "/offline"]) {
    let answered = false;
    choose = (path) => {
      if (path === "/sw.js") stale = file;
      answered ||= stale === file && path.endsWith(file);
      return path.endsWith(stale) ? old : next;
    };
    await page.reload();
    await sees(page, "Begin level 1");
    await until(() => answered);
    await until(() => page.evaluate(async () => !(await navigator.serviceWorker.getRegistration()).installing));
    assert.deepEqual(await keptFiles(page), oldFiles);
  }
  await cutOff(old, page);
  choose = () => old;
  await page.reload();
  await sees(page, "Play level 1");

  choose = () => next;
  await page.reload();
  await sees(page, "Begin level 1");
  await isKept(page);
  await cutOff(next, page);
  await page.reload();
  await follow(page, "Begin level 1");
  await winLevel(page, 1);
});

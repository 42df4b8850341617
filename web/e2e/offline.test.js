// The server is really stopped here, and the browser's own cache emptied, so that only the service worker can answer.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { ALL_LOOKS, checkScreen, closePages, eventually, newPage, startServer, stopAll, visit } from "./harness.js";
import { becomeGuest, follow, guestOf, listedStars, storedStars, winLevel } from "./levels.js";
import { clearBoard, click, playable, sees } from "./play.js";
import { startBehindProxy } from "./proxy.js";
import { heading } from "./rooms.js";
import { cutOff, isKept, PHONE_WITH_WORKER, startBalancer } from "./worker.js";

afterEach(closePages);
after(stopAll);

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

test("the copy follows a change to the site's name", async () => {
  const server = await startServer();
  const page = await visit(server, "/", PHONE_WITH_WORKER);
  await isKept(page);
  await server.stop();
  server.flags.push("--site-name", "Lantern Club");
  await server.start();
  await eventually(async () => {
    await page.goto("/levels/1");
    await playable(page);
    return page.locator(".brand").textContent();
  }, "Lantern Club");
});

test("the next level does not wait for a server that hangs", async () => {
  const server = await startServer();
  const page = await visit(server, "/levels/1", PHONE_WITH_WORKER);
  await isKept(page);
  const asked = [];
  page.context().on("request", (request) => request.serviceWorker() && asked.push(new URL(request.url()).pathname));
  server.process.kill("SIGSTOP");
  await winLevel(page, 1);
  await follow(page, "Next level");
  await winLevel(page, 2);
  assert.ok(!asked.includes("/levels/2"), asked.join());
});

test("a first load with the offline copy is under 100 KB, and a silent server is not waited for", async (t) => {
  let server = await startServer();
  const balancer = await startBalancer(() => server);
  const page = await visit(balancer, "/", PHONE_WITH_WORKER);
  await isKept(page);
  const bytes = balancer.traffic.reduce((sum, each) => sum + each.bytes, 0);
  t.diagnostic(`the front page and the offline copy take ${bytes} bytes, headers included`);
  assert.ok(bytes > 30_000 && bytes < 100_000, JSON.stringify(balancer.traffic));
  assert.ok(!balancer.traffic.some(({ path }) => path.endsWith("/de.js")));
  server = undefined;
  await page.goto("/levels/1");
  await playable(page);
});

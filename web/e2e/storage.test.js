// What each release left in a browser's storage.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { LEVELS } from "../client/levels/levels.js";
import german from "../client/words/de/index.js";
import { closePages, eventually, newPage, startServer, stopAll } from "./harness.js";
import { listedStars, storedStars, winLevel } from "./levels.js";
import { click, playable, sees, shownRows } from "./play.js";
import { BOARD, chooseWay, heading, makeRoom } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("every field that a page saves is in a fixture", () => {
  const fixtures = readdirSync(new URL("testdata", import.meta.url)).filter((name) => name.startsWith("storage-"));
  const kept = fixtures.flatMap((name) => Object.keys(JSON.parse(read(`testdata/${name}`))));
  const [saved] = /@typedef \{object\} Saved$.*?\*\//ms.exec(read("../client/lib/storage.js"));
  const fields = [...saved.matchAll(/@property .*} \[(\w+)\]/g)].map(([, name]) => name);
  assert.deepEqual(new Set(fields), new Set(kept));
});

test("storage of format 1 opens, and what a later release adds is kept", async () => {
  const saved = JSON.parse(read("testdata/storage-v1.json"));
  const page = await newPage(server, { saved: { ...saved, later: 1 } });
  const checking = new Promise((resolve) => page.route("/api/v1/players/me", resolve, { times: 1 }));
  await page.goto("/");
  await sees(page, saved.guest.name);
  await (await checking).continue();
  for (const name of ["Sound", "Dark theme"]) await page.getByRole("button", { name, pressed: false }).waitFor();
  await chooseWay(page, "Together");
  await click(page, "Start");
  await heading(page, "Together 7×4 Torus");
  assert.match(page.url(), /\/r\/hidden$/);

  // This server never signed the saved token, so that guest becomes a spare.
  const now = await page.evaluate(() => JSON.parse(localStorage.lightsout));
  assert.notEqual(now.guest.token, saved.guest.token);
  assert.deepEqual(now, { ...saved, later: 1, guest: now.guest, spares: [{ ...now.spares[0], ...saved.guest }] });
});

test("the second release's storage opens, with its stars, best times, lists and choices", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const text = read("testdata/storage-v2.json");
  // The fixture's guest becomes one whom this server knows.
  const saved = { ...JSON.parse(text.replaceAll(JSON.parse(text).guest.id, room.host.id)), guest: room.host };
  const page = await newPage(server, { saved });

  await page.goto("/levels");
  await eventually(() => listedStars(page), [3, 2, 0]);
  await eventually(() => storedStars(server, page), [3, 2]);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.lang, document.documentElement.dataset.theme]), [
    "de",
    "light",
  ]);

  await page.goto("/host");
  await click(page, "Friday");
  await eventually(() => page.locator(".rounds-list li").count(), 2);

  await page.goto("/match");
  await sees(page, / · 7×7$/);

  await Promise.all([page.waitForRequest(`**/rooms/${room.id}/overlay*`), page.goto(room.path)]);
  await playable(page);
  assert.equal(await page.locator(".intro").count(), 0, "the rule has been won here");

  const now = await page.evaluate(() => JSON.parse(localStorage.lightsout));
  const own = { ...saved.progress[room.host.id], unsent: false };
  assert.deepEqual(now, { ...saved, guest: now.guest, progress: { ...saved.progress, [room.host.id]: own } });

  await page.goto("/levels/1");
  await winLevel(page, 1);
  await sees(page, german["level.best"]);
});

test("the third release's storage opens, finishes a sign-out whose answer was lost, and has its half-played level", async () => {
  const [text, guest] = [read("testdata/storage-v3.json"), await server.guest("Amber Moth")];
  const saved = { ...JSON.parse(text.replaceAll(JSON.parse(text).guest.id, guest.id)), guest };
  await server.api("POST", "/players/me/sign-out-others", { secret: saved.signingOut }, saved.guest.token);
  const page = await newPage(server, { saved });
  await page.goto("/me");
  await heading(page, "Amber Moth");
  await page.goto("/levels/next");
  await playable(page);
  assert.notDeepEqual(await shownRows(page), LEVELS[1].board);
  await click(page, "Undo");
  assert.deepEqual(await shownRows(page), LEVELS[1].board);
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage.lightsout).spares), saved.spares);
});

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { CHAPTERS, LEVELS } from "../client/levels/levels.js";
import {
  ALL_LOOKS,
  checkScreen,
  closePages,
  eventually,
  newPage,
  PHONE,
  SIDEWAYS,
  startServer,
  stopAll,
  visit,
} from "./harness.js";
import { becomeGuest, follow, guestOf, listedStars, storedStars, winLevel } from "./levels.js";
import { click, mainBoard, playable, press, sees, shownRows, unfold } from "./play.js";
import { heading, isInView, marks } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const wonStars = (page) => page.locator(".won .earned").count();

test("a newcomer goes from the front page through the first levels, and betters one", async () => {
  const page = await visit(server, "/", { viewport: PHONE });
  await unfold(page);
  await follow(page, /^Levels/);
  await follow(page, "Play level 1");
  await sees(page, "Par is the fewest presses");
  await playable(page);
  assert.equal(await guestOf(page), undefined);
  const place = await mainBoard(page).boundingBox();
  for (const x of [0, 0, 1, 1]) await press(page, x, 0);
  await winLevel(page, 1);
  await sees(page, /^5 presses · 0:\d\d\.\d$/);
  await sees(page, "Three stars: 1 press");
  assert.equal(await wonStars(page), 1);
  assert.deepEqual(await mainBoard(page).boundingBox(), place);

  await click(page, "Try again");
  await winLevel(page, 1);
  await sees(page, "New best!");
  assert.equal(await wonStars(page), 3);
  await page.keyboard.press("Enter");
  await winLevel(page, 2);
  assert.equal(await page.getByText(/Par is the fewest presses|New best/).count(), 0);

  await follow(page, "Levels · Patterns");
  await sees(page, "Play level 3");
  assert.deepEqual(await listedStars(page), [3, 3, 0]);
  await eventually(() => storedStars(server, page), [3, 3]);
  await page.goto(`/levels/${LEVELS.length + 1}`);
  await heading(page, "There is no such level");
});

test("a hint costs the third star, and a reload forgets neither it nor the presses", async () => {
  const page = await visit(server, "/levels/2");
  const followHint = async () => {
    await click(page, "Hint");
    const [{ x, y }] = await marks(mainBoard(page), "hint");
    await press(page, x, y);
  };
  await followHint();
  await sees(page, "2 presses to go.");
  const rows = await shownRows(page);
  await page.reload();
  await playable(page);
  assert.deepEqual(await shownRows(page), rows);
  const last = LEVELS[1].solution[1];
  await press(page, last % rows[0].length, Math.floor(last / rows[0].length));
  await sees(page, "The third star takes no hint");
  assert.equal(await wonStars(page), 2);
  await page.reload();
  await playable(page);
  assert.deepEqual(await shownRows(page), LEVELS[1].board);
});

test("stars come along through a switch, and go with a deletion", async () => {
  const [amber, birch] = [await server.guest("Amber"), await server.guest("Birch")];
  await server.api("PATCH", "/players/me/stars", { stars: [0, 0, 2] }, birch.token);
  const page = await newPage(server, { guest: amber });
  // Amber's star is still unsent at the switch.
  await page.route("**/stars", (route) => (route.request().method() === "PATCH" ? route.abort() : route.continue()));
  await page.goto("/levels/1");
  await winLevel(page, 1);
  await becomeGuest(server, page, birch);
  await page.unroute("**/stars");
  await page.goto("/levels");
  await eventually(() => listedStars(page), [3, 0, 2]);
  await eventually(() => storedStars(server, page), [3, 0, 2]);

  await server.api("DELETE", "/players/me", undefined, birch.token);
  await page.reload();
  await eventually(() => listedStars(page), [0, 0, 0]);
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage.lightsout).progress), {});
  await page.goto("/levels/2");
  await winLevel(page, 2);
  await eventually(() => storedStars(server, page), [0, 3]);
});

test("an iPhone's home screen app, which gets only the cookies, is the same player", async () => {
  const guest = await server.guest("Amber");
  await server.api("PATCH", "/players/me/stars", { stars: [3] }, guest.token);
  const open = async (standalone, options) => {
    const page = await newPage(server, options);
    if (standalone !== undefined) await page.addInitScript(`navigator.standalone = ${standalone}`);
    await page.goto("/levels");
    await eventually(() => listedStars(page), [3, 0, 0]);
    return page.context().cookies();
  };
  assert.deepEqual(await open(undefined, { guest }), []);
  const cookies = await open(false, { guest });
  assert.deepEqual(await open(true, { storageState: { cookies, origins: [] } }), []);
});

for (const locale of process.env.SHOTS ? ["en", "de"] : ["de"]) {
  test(`the levels fit every screen, in ${locale}`, async () => {
    const page = await visit(server, "/levels/1", { locale });
    const check = async (name, main) => {
      await checkScreen(page, `${locale}/${name}`, process.env.SHOTS ? ALL_LOOKS : ["phone-light"]);
      for (const size of [SIDEWAYS, PHONE]) {
        await page.setViewportSize(size);
        await eventually(() => isInView(page.locator(main).last()), true);
      }
    };
    await playable(page);
    await check("level", ".panel .button:visible");
    await winLevel(page, 1);
    await check("level-won", ".panel .button:visible");
    await page.goto("/levels");
    await check("levels", ".button.primary");
    for (const name of process.env.SHOTS ? CHAPTERS.slice(1) : ["wirings"]) {
      await page.goto(`/levels/${LEVELS.find(({ chapter }) => chapter === name).number}`);
      await playable(page);
      await check(`level-${name}`, ".panel .button:visible");
    }
  });
}

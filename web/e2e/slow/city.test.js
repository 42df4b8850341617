// A crowded city, through two nodes.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, PHONE, startCluster, stopAll, until } from "../harness.js";
import { click, mainBoard, press, sees, shownRows, solve } from "../play.js";
import { figure, makeRoom, marks } from "../rooms.js";

let nodes;
before(async () => {
  nodes = await startCluster();
});
afterEach(closePages);
after(stopAll);

test("three players and 40 bots clear a 40×40 city", async () => {
  const room = await makeRoom(nodes[0], { width: 40, height: 40, district: 5, bots: Array(40).fill("perfect") });
  const pages = [
    await room.open(),
    await room.join("Birch", { viewport: PHONE }, nodes[1]),
    await room.join("Cedar", {}, nodes[1]),
  ];
  const districtOf = (page) =>
    mainBoard(page).evaluate(({ cursor }) => [cursor.x, cursor.y].map((at) => at - (at % 5)));
  for (const page of pages) await page.getByText("You are in the district").waitFor({ state: "attached" });
  const [amber, birch, cedar] = pages;
  await click(amber, "Help!");
  await click(birch, "Help: 1");
  await cedar.reload();
  await sees(cedar, "Help: 1");
  await cedar.getByText("You are in the district").waitFor({ state: "attached" });
  assert.deepEqual(await districtOf(birch), await districtOf(amber));
  await click(amber, "Hint");
  const [hint] = await until(
    async () => (await marks(mainBoard(amber), "hint")).length && marks(mainBoard(amber), "hint"),
  );
  assert.deepEqual(
    [hint.x, hint.y].map((at) => at - (at % 5)),
    await districtOf(birch),
  );

  const plans = [];
  for (const [index, page] of pages.entries()) {
    await click(page, "Free district");
    const [left, top] = await districtOf(page);
    // A page can keep clear only of those whose cursors have reached it.
    const isThere = ({ x, y }) => Math.hypot(x - left - 2.5, y - top - 2.5) < 0.5;
    for (const next of pages.slice(index + 1))
      await until(async () => (await marks(mainBoard(next), "cursors")).some(isThere), "the cursor in its district");
    const rows = (await shownRows(page)).slice(top, top + 5).map((row) => row.slice(left, left + 5));
    plans.push(async () => {
      for (const [x, y] of solve(rows)) await press(page, left + x, top + y);
    });
  }
  assert.equal(new Set((await Promise.all(pages.map(districtOf))).map(String)).size, 3);
  assert.equal(await figure(amber, "lit"), "64");
  // The bots wait for a person's first press.
  await Promise.all(plans.map((plan) => plan()));
  const { results } = await until(
    async () => (await room.read()).results && room.read(),
    "the city to go dark",
    90_000,
  );
  assert.equal(
    results.reduce((sum, { districts = 0 }) => sum + districts, 0),
    64,
  );
  for (const page of pages) await sees(page, `${results.length} players cleared 64 districts together.`);
  assert.equal(results.filter(({ bot }) => !bot).length, 3);
  const best = Math.max(...results.map(({ helped = 0 }) => helped));
  assert.match(
    await amber.locator(".credits li > .muted").first().textContent(),
    new RegExp(`^${best} of \\d+ presses helped`),
  );
  await checkScreen(amber, "city-won");
});

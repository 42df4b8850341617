// Quick match, bots, ghosts and the daily board, as visitors meet them from the front page.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  checkScreen,
  closePages,
  eventually,
  NEVER_MS,
  PHONE,
  startCluster,
  startServer,
  stopAll,
  until,
  visit,
} from "../harness.js";
import { click, playable, press, sees, shownRows, solve, unfold } from "../play.js";
import { heading } from "../rooms.js";

let nodes;
before(async () => {
  nodes = await startCluster({ IntermissionMS: NEVER_MS });
});
afterEach(closePages);
after(stopAll);

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const roomOf = (page) => nodes[0].api("GET", `/rooms/${page.url().split("/").at(-1)}`);

/** Clears the board no faster than a person could, and gives it as it was. */
async function clearAsAPerson(page) {
  await playable(page);
  const rows = await shownRows(page);
  const { rule } = await roomOf(page);
  const presses = solve(rows, rule);
  await sleep(500 + 100 * presses.length);
  for (const [x, y] of presses) await press(page, x, y);
  await page.locator(".result").waitFor();
  return rows;
}

test("two strangers on different nodes play a best of three, and their ratings move", async () => {
  const [ann, bo] = await Promise.all(nodes.map((node) => visit(node, "/")));
  for (const page of [ann, bo]) await unfold(page);
  for (const page of [ann, bo]) await follow(page, /^Quick match(?!:)/);
  for (const page of [ann, bo]) await page.waitForURL("/r/*");
  for (const winner of [ann, bo]) {
    await clearAsAPerson(winner);
    await Promise.all([ann, bo].map((page) => click(page, /^Next round/)));
  }
  await clearAsAPerson(ann);
  await heading(ann, "You win the series!");
  await sees(ann, "Classic rating 1662? +162");
  await sees(bo, "Classic rating 1338? −162");
  await checkScreen(ann, "match-won");

  await follow(bo, "Classic rating");
  await bo.getByRole("img", { name: /^From 1500 .* to 1338/ }).waitFor();
  const recent = bo.getByRole("region", { name: "Recent games" });
  await eventually(() => recent.getByRole("link").allTextContents(), ["Round 1", "Round 2", "Round 3"]);
  assert.deepEqual(await recent.locator("b").allTextContents(), ["Quick match: lost", "−162"]);
  assert.equal(await bo.locator(".ratings .card").count(), 1);
  await checkScreen(bo, "player");
  await follow(bo, "2nd, provisional");
  await eventually(() => bo.locator("tbody td:last-child").allTextContents(), ["1662?", "1338?"]);
  await checkScreen(bo, "leaderboards");
  await bo.getByRole("radio", { name: "Small" }).check();
  await sees(bo, "Nobody is here yet");

  await unfold(ann);
  await click(ann, "Race your ghost");
  await sees(ann, "Ghost race");
});

test("a lone visitor races a bot, then their own ghost, then the daily board", async (t) => {
  const page = await visit(nodes[0], "/", { permissions: ["clipboard-read", "clipboard-write"] });
  const arrived = Date.now();
  await unfold(page);
  await follow(page, /^Quick match(?!:)/);
  await click(page, "Race a bot now");
  await page.waitForURL("/r/*");
  await playable(page);
  // Of the ten seconds that are promised, the server's own waits take five. The rest depends on the machine.
  t.diagnostic(`racing ${Date.now() - arrived} ms after pressing Quick match`);
  await page.getByText("bot", { exact: true }).filter({ visible: true }).first().waitFor();
  const rows = await clearAsAPerson(page);

  await until(async () => {
    await page.goto("/me");
    await heading(page, "Best times");
    return page.getByRole("button", { name: "Race ghost" }).count();
  }, "the best time");
  await click(page, "Race ghost");
  await page.waitForURL("/r/*");
  await playable(page);
  assert.deepEqual(await shownRows(page), rows);
  await heading(page, /ghost. wins/);

  await page.goto("/daily");
  await sees(page, "One attempt counts");
  await checkScreen(page, "daily");
  await click(page, "Play today's board");
  await click(page, "Ready");
  await clearAsAPerson(page);
  await click(page, "Copy result");
  await sees(page, "Result copied");
  const pasted = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(pasted, /^Lights Out \d{4}-\d\d-\d\d\n\d:\d\d\.\d · (\d+) presses \(par \1\)\n🟨+\nhttp:.*\/daily$/u);
  await checkScreen(page, "daily-result");
  await follow(page, "See the day's table");
  await page.locator("tr.mine").waitFor();
  await sees(page, "Streak: 1 day");
  await page.setViewportSize(PHONE);
  await page.getByRole("radio", { name: "Presses" }).check();
  await eventually(() => page.locator("thead th:visible").allTextContents(), ["Place", "Player", "Presses"]);
});

test("a search can be cancelled, and resumes by itself when the opponent never comes", async () => {
  const server = await startServer({ ArrivalMS: 3000 });
  const page = await visit(server, "/match?search=large");
  const waiting = async () => (await server.api("GET", "/match/pools")).pools.map((pool) => pool.waiting);
  await eventually(waiting, [0, 0, 1, 0, 0, 0]);
  await click(page, "Cancel");
  await eventually(waiting, [0, 0, 0, 0, 0, 0]);
  await click(page, "Find an opponent");
  await sees(page, "Race a bot now");
  await checkScreen(page, "searching");

  await server.api("PUT", "/match", { pool: "large" }, (await server.guest()).token);
  await page.waitForURL("/r/*");
  await page.waitForURL("/match");
  await eventually(waiting, [0, 0, 1, 0, 0, 0]);
  await unfold(page);
  await page.getByRole("radio", { name: /Rectangle/ }).check();
  await eventually(waiting, [0, 0, 0, 1, 0, 0]);
});

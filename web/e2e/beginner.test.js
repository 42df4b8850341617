// The first minute, as a newcomer has it.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { Grid } from "../client/game/grid.js";
import { LEVELS } from "../client/levels/levels.js";
import { greedyPress, seeded } from "../unit/beginner.js";
import { checkScreen, closePages, eventually, PHONE, SIDEWAYS, startServer, stopAll, visit } from "./harness.js";
import { follow } from "./levels.js";
import { click, mainBoard, playable, press, sees, shownRows, unfold } from "./play.js";
import { BOARD, choose, figure, heading, isInView, makeRoom, marks } from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const isLit = async (page) => (await shownRows(page)).join().includes("1");

async function followTheTrick(page) {
  await click(page, "The trick");
  while (await isLit(page)) {
    const [{ x, y }] = await marks(mainBoard(page), "advice");
    await press(page, x, y);
  }
}

test("someone who presses whatever darkens most goes from the front page's board through three wins", async () => {
  const page = await visit(server, "/", { viewport: { width: 360, height: 640 } });
  await playable(page);
  for (const way of await page.locator(".ways > :visible").all()) assert.ok(await isInView(way));
  assert.deepEqual(await shownRows(page), LEVELS[0].board);
  const random = seeded(1);
  for (const next of [2, 3, 4]) {
    await playable(page);
    while (await isLit(page)) {
      const { x, y } = greedyPress(Grid.fromRows(await shownRows(page)), "cross", random);
      await press(page, x, y);
    }
    await follow(page, "Next level");
    await heading(page, `Level ${next}`);
  }
});

test("a half-played level is there after the app was closed, and each kind of help leads to its win", async () => {
  const first = await visit(server, "/levels/5", { viewport: PHONE });
  await playable(first);
  const stray = async (page, presses) => {
    for (let x = 0; x < presses; x++) await press(page, x, 0);
  };
  await stray(first, 5);
  assert.equal(await first.getByText("Stuck?", { exact: true }).count(), 0);
  const rows = await shownRows(first);
  const page = await first.context().newPage();
  await first.close();
  await page.goto("/");
  await follow(page, /^Play$/);
  await heading(page, "Level 5");
  assert.deepEqual(await shownRows(page), rows);

  await press(page, 0, 5);
  await checkScreen(page, "level-stuck");
  await page.setViewportSize(SIDEWAYS);
  await eventually(() => isInView(page.getByRole("button", { name: "The trick" })), true);
  await click(page, "Fresh start");
  assert.deepEqual(await shownRows(page), LEVELS[4].board);
  await stray(page, 6);
  await click(page, "Easier");
  await sees(page, "2 presses · 5 lights on");
  await stray(page, 4);
  await followTheTrick(page);
  await page.goto("/levels/next");
  await heading(page, "Level 6");
});

test("a room alone has no company but help, and one tap invites a friend to its board", async () => {
  const page = await (await makeRoom(server, { seats: 1, par: 4 })).open({ viewport: PHONE });
  await playable(page);
  assert.deepEqual(await page.locator(".toolbar button:visible").allTextContents(), ["Undo", "Restart", "Hint"]);
  assert.equal(await page.locator("aside:visible").count(), 0);
  for (let i = 0; i < 8; i++) await press(page, 0, 0);
  await click(page, "Easier");
  await eventually(() => figure(page, "par"), "2");
  await playable(page);
  for (let i = 0; i < 4; i++) await press(page, 0, 0);
  await checkScreen(page, "alone-stuck");
  await followTheTrick(page);
  await click(page, "Next round");

  await playable(page);
  const rows = await shownRows(page);
  await click(page, "Invite");
  const friend = await visit(server, await page.getByRole("textbox", { name: "Link to play" }).inputValue());
  await playable(friend);
  assert.deepEqual(await shownRows(friend), rows);
});

test("the front page puts forward only what waits: a rival, or a game with somebody in it", async () => {
  const [guest, rival] = [await server.guest("Maximiliane Hohenzollern-Sigmar"), await server.guest("Birch")];
  for (const settings of [{ seats: 1 }, { mode: "race" }]) {
    const { id } = await server.api("POST", "/rooms", settings, guest.token);
    await seat(server, id, guest.token);
    if (settings.mode) await seat(server, id, rival.token);
  }
  const page = await visit(server, "/", { guest, viewport: PHONE });
  const listed = () => page.locator(".games strong:visible").allTextContents();
  await eventually(listed, ["Race · 5×5 Cross"]);
  assert.equal(await page.getByRole("link", { name: /Quick match/ }).count(), 0);
  const isCut = (name) => name.scrollHeight > name.clientHeight + 2 || name.scrollWidth > name.clientWidth;
  assert.equal(await page.locator("header bdi").evaluate(isCut), false);
  await unfold(page);
  await eventually(listed, ["Race · 5×5 Cross", "Alone · 5×5 Cross"]);

  await server.api("PUT", "/match", { pool: "small" }, rival.token);
  await page.reload();
  await follow(page, "Quick match: a rival is waiting");
  await heading(page, "Quick match 4×4 Cross");
});

test("after the beginner bot is added, Ready has the focus", async () => {
  const page = await (await makeRoom(server, { mode: "race", board: BOARD })).open();
  await click(page, "Add a bot");
  await choose(page, /^Beginner/);
  await page.locator("button:focus", { hasText: "Ready" }).waitFor();
});

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, startServer, stopAll, visit } from "./harness.js";
import { click, sees } from "./play.js";
import { BOARD } from "./rooms.js";
import { seatPlayers, startRace } from "./seats.js";

const DARK = Array(5).fill("00000");

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const boards = (page) => page.locator(".lane:not(.solution) lights-board");
const rows = (page) => boards(page).evaluateAll((all) => all.map((board) => board.grid.rows()));
const marks = (board, layer) =>
  board.evaluate((board, layer) => board.marks(layer).map(({ shape, x, y }) => `${shape} ${x},${y}`), layer);

test("a race's replay plays, steps, marks waste, downloads, and leads to its ghost", async () => {
  const settings = { mode: "race", board: BOARD, countdown_ms: 0 };
  const { players } = await seatPlayers([server], settings, "Ann", "<b>Bo</b>");
  const [ann, bo] = players;
  await startRace(players);
  await ann.press(0, 0);
  await bo.press(4, 0);
  await bo.press(2, 2);
  await ann.press(2, 2);
  await ann.press(4, 4);
  const id = await ann.replay();

  const page = await visit(server, `/replay/${id}`);
  await eventually(() => rows(page), [BOARD, BOARD]);
  assert.deepEqual(await marks(page.locator(".solution lights-board"), "solution"), [
    "ring 0,0",
    "ring 2,2",
    "ring 4,4",
  ]);
  await click(page, "Next press");
  await page.keyboard.press("ArrowRight");
  await sees(page, /Bo<\/b>. pressed row 1, column 5: wasted, 0%/);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await marks(boards(page).last(), "presses"), ["cross 4,0", "dot 2,2", "frame 2,2"]);
  await sees(page, "2 presses, 1 wasted");
  await checkScreen(page, "replay-race");

  await page.getByLabel("Speed").selectOption("4");
  await click(page, "Play");
  await sees(page, /^1st$/);
  assert.deepEqual((await rows(page))[0], DARK);
  await page.getByRole("slider").press("Home");
  assert.deepEqual(await rows(page), [BOARD, BOARD]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download as JSON").click()]);
  assert.deepEqual(JSON.parse(await readFile(await download.path())).to_go, [2, 4, 3, 1, 0]);

  await page.getByLabel("Whose").selectOption("<b>Bo</b>");
  await click(page, "Race this ghost");
  await page.waitForURL(/\/r\/\w+$/);
  const race = await server.api("GET", `/rooms/${page.url().split("/").at(-1)}`);
  assert.equal(race.players.find(({ bot }) => bot === "ghost").name, "<b>Bo</b>");
});

test("a shared board's replay plays by itself, and its board can be played", async () => {
  const { players } = await seatPlayers([server], { board: BOARD }, "Ann", "Bo");
  for (const [i, x] of [0, 1, 2, 1, 4].entries()) await players[i % 2].press(x, x);
  const page = await visit(server, `/replay/${await players[0].replay()}`, { reducedMotion: "no-preference" });
  await sees(page, "5 presses, 1 wasted");
  assert.deepEqual(await rows(page), [DARK]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.keyboard.press("Shift+ArrowLeft");
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowRight");
  await checkScreen(page, "replay-coop");

  await click(page, "Play this board");
  await page.waitForURL(/\/r\/\w+$/);
  assert.deepEqual((await server.api("GET", `/rooms/${page.url().split("/").at(-1)}`)).board, BOARD);
});

test("a replay says what it cannot promise, and a missing one says why", async () => {
  const { players } = await seatPlayers([server], { board: BOARD }, "Ann");
  for (const x of [0, 2, 4]) await players[0].press(x, x);
  const id = await players[0].replay();
  const page = await visit(server, "/replay/aaaaaaaaaaaaaaaa");
  await sees(page, "This replay has expired, or the link is wrong.");
  await checkScreen(page, "replay-missing");

  // A round that is too long to keep takes 50,000 presses, so a real answer is altered instead.
  const json = {
    ...(await server.api("GET", `/replays/${id}`)),
    goal: "fewest",
    par_exact: false,
    to_go_exact: false,
    truncated: true,
  };
  await page.route("**/api/v1/replays/*", (route) => route.fulfill({ json }));
  await page.goto(`/replay/${id}`);
  for (const text of ["≤ 3 to go", "a shorter one may exist", "upper bounds", "Only the first 3 presses"])
    await sees(page, text);
});

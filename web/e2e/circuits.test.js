// Wired boards and cities, through two nodes.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, PHONE, startCluster, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, playable, pointOf, press, sees, steady } from "./play.js";
import { BOARD, choose, chooseWay, fromMenu, heading, makeRoom, startRace } from "./rooms.js";

let nodes;
before(async () => {
  nodes = await startCluster();
});
afterEach(closePages);
after(stopAll);

const cell = (page, name) => page.getByRole("gridcell", { name }).waitFor({ state: "attached" });

test("two racers finish on a wired board, whose wires are spoken, and its replay ends dark", async () => {
  const room = await makeRoom(nodes[0], {
    mode: "race",
    rule: "wired",
    width: 4,
    height: 4,
    goal: "fewest",
    countdown_ms: 0,
  });
  const racers = [await room.open(), await room.join("Birch", { viewport: PHONE }, nodes[1])];
  await startRace(...racers);
  await cell(racers[0], /^(Lit|Dark), row 2, column 2; flips .*itself/);
  await checkScreen(racers[0], "wired");
  for (const page of racers) await clearBoard(page);
  const { results, replay, par } = await until(async () => (await room.read()).replay && room.read());
  assert.deepEqual(
    results.map(({ status, presses }) => [status, presses]),
    [
      ["cleared", par],
      ["cleared", par],
    ],
  );
  await racers[1].getByRole("img", { name: "3 of 3 stars" }).waitFor();
  await racers[0].goto(`/replay/${replay}`);
  await racers[0].getByRole("slider").press("End");
  await racers[0].getByRole("img", { name: "Birch's board: 0 lights on" }).waitFor();
});

test("the editor paints by dragging, cuts holes, rewires a cell and keeps it all when resized; the link plays", async () => {
  const room = await makeRoom(nodes[0], { edit: true, width: 4, height: 3 });
  const page = await room.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await playable(page);
  const drag = async (from, to) => {
    await steady(page);
    await page.mouse.move(...(await pointOf(page, ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOf(page, ...to)), { steps: 2 });
    await page.mouse.up();
  };
  const stored = async () => (await room.read(nodes[1])).board;
  await drag([0, 0], [3, 0]);
  await drag([1, 0], [2, 0]);
  await press(page, 1, 1);
  await eventually(stored, ["1001", "0100", "0000"]);
  await click(page, "Holes");
  await drag([1, 1], [2, 1]);
  await cell(page, "Hole, row 2, column 3");
  await click(page, "Wires");
  await press(page, 0, 0);
  await checkScreen(page, "rewire");
  for (const name of ["right", "down"]) await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await choose(page, "Apply");
  await eventually(async () => (await room.read()).wiring?.[0], 16);
  await checkScreen(page, "editor-wired");
  const [asked] = await Promise.all([page.waitForResponse(/boards\/analyze/), page.reload()]);
  assert.equal(asked.status(), 200, "the first board that the editor asks about after a reload");

  await fromMenu(page, "Change the game");
  await page.getByLabel("Height").fill("4");
  await choose(page, "Apply");
  await eventually(stored, ["1001", "0000", "0000", "0000"]);
  await cell(page, "Hole, row 2, column 2");
  await cell(page, /row 1, column 1; flips itself$/);
  await click(page, "Clear");
  await click(page, "Lights");
  await press(page, 0, 0);
  await sees(page, "Solvable. Par 1.");
  await click(page, "Copy a link to this board");
  await sees(page, "Link copied");
  const friend = await visit(nodes[1], new URL(await page.evaluate(() => navigator.clipboard.readText())).pathname);
  await playable(friend);
  await press(friend, 1, 1);
  await press(friend, 0, 0);
  await sees(friend, "Lights out in 1 press!");
  const { wiring } = await room.read();
  await click(page, "Race on it");
  await heading(page, "Get ready");
  assert.deepEqual((await room.read()).wiring, wiring);
});

test("a wired board imports, and a plain one replaces it", async () => {
  const room = await makeRoom(nodes[0], { edit: true });
  const page = await room.open();
  for (const [text, rule, board] of [
    ["/b/wired-2x1-wA~GAYA", "wired", ["11"]],
    [BOARD.join("\n"), "cross", BOARD],
  ]) {
    await click(page, "Import");
    await page.getByRole("dialog").getByRole("textbox").fill(text);
    await sees(page, /wide and \d high/);
    await choose(page, "Use this board");
    await eventually(async () => room.read().then((now) => [now.rule, now.board]), [rule, board]);
  }
});

test("the menu makes a large board a city", async () => {
  const page = await visit(nodes[0], "/");
  await chooseWay(page, "Together");
  const districts = page.getByLabel("Districts");
  assert.equal(await districts.isVisible(), false);
  for (const side of ["Width", "Height"]) await page.getByLabel(side).fill("17");
  await sees(page, "Choose sides that 5 divides");
  for (const side of ["Width", "Height"]) await page.getByLabel(side).fill("40");
  assert.equal(await districts.inputValue(), "5");
  await choose(page, "Start");
  await heading(page, "Together 40×40 Cross city");
});

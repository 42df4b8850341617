// Making lists of boards, and the screens of an event that are a teacher's.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { closePages, eventually, startServer, stopAll, until, visit } from "./harness.js";
import { click, mainBoard, playable, press, rowsOf, sees, shownRows } from "./play.js";
import { BOARD, choose, heading, makeRoom, marks } from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const fragment = (playlist) => `#${new URLSearchParams({ list: JSON.stringify(playlist) })}`;
const savedNames = (page) => page.evaluate(() => JSON.parse(localStorage.lightsout).lists.map(({ name }) => name));

test("no list with a name is lost unasked", async () => {
  const lists = Array.from({ length: 20 }, (_, i) => ({
    name: `Week ${i + 1}`,
    playlist: [{ time_limit_ms: 1000 * (i + 1) }],
  }));
  const page = await visit(server, `/host${fragment([{ par: 2 }])}`, { saved: { lists } });
  await click(page, "Save this list");
  await page.getByRole("textbox", { name: "Name" }).fill("Week 3");
  await choose(page, "Save", "Cancel");
  await sees(page, "Choose another name.");
  await choose(page, "Close");
  await click(page, "Open the doors");
  await page.locator(".host-console").waitFor();
  await page.goto("/host");
  await click(page, "Week 20");
  await click(page, "Forget this list");
  await choose(page, "Cancel");
  assert.deepEqual(
    (await savedNames(page)).slice(1),
    lists.map(({ name }) => name),
  );
});

test("a round keeps its drawing, and says at once what is wrong with it", async () => {
  const page = await visit(server, "/host");
  await sees(page, "5. 5×5 Cross");
  await page.evaluate((hash) => Object.assign(location, { hash }).hash, fragment([{ board: BOARD }]));
  await eventually(() => page.locator(".rounds-list li").count(), 1);
  await click(page, "Change round 1");
  await page.getByLabel("Width").selectText();
  await page.keyboard.type("10");
  await eventually(
    () => shownRows(page),
    BOARD.map((row) => `${row}00000`),
  );

  await page.getByRole("textbox", { name: "Or paste" }).fill("101\n1");
  await choose(page, "Apply");
  await page.getByRole("dialog").getByRole("alert").getByText(/row/).waitFor();
  await page.getByRole("radio", { name: "Generated" }).check();
  await page.getByLabel("Rule").selectOption("Torus");
  await page.getByLabel("Width").fill("2");
  await choose(page, "Apply");
  await sees(page, "needs a board of at least 3×3");
  await page.getByLabel("Width").fill("3");
  await page.getByRole("spinbutton", { name: "Par" }).fill("15");
  await choose(page, "Apply");
  await sees(page, "Choose a lower par");
});

test("the projector shows boards only when asked, every team, and a solution that can be stepped through", async () => {
  const room = await makeRoom(server, { mode: "event", countdown_ms: 0, teams: 8, playlist: [{ board: BOARD }] });
  const host = await room.open({ viewport: { width: 853, height: 400 } });
  for (const view of ["Racers", "Big screen"]) {
    assert.equal(await host.getByRole("radio", { name: view }).isChecked(), false);
    await host.getByRole("radio", { name: view }).check();
    await host.reload();
    assert.equal(await host.getByRole("radio", { name: view }).isChecked(), true);
  }
  for (let i = 0; i < 8; i++) await seat(server, room.id, (await server.guest()).token);
  await click(host, "Start round 1");
  await click(host, "End round");
  await choose(host, "End round");
  await eventually(() => host.locator(".teams li").count(), 8);
  await click(host, "One press on");
  await click(host, "One press on");
  await click(host, "One press back");
  assert.deepEqual(await rowsOf(host.locator(".solution-show lights-board")), ["00000", "00100", ...BOARD.slice(2)]);
  await sees(host, "1/3");
});

test("twelve who tie are counted, and a knock-out tells everyone where they stand", async () => {
  const open = async (settings, count) => {
    const room = await makeRoom(server, { mode: "event", countdown_ms: 0, ...settings });
    const racers = [];
    for (let i = 0; i < count; i++) racers.push(await seat(server, room.id, (await server.guest()).token));
    return { room, racers, host: await seat(server, room.id, room.host.token) };
  };
  const tied = await open({ playlist: [{ board: BOARD }] }, 12);
  await tied.host.send({ t: "start" });
  for (const racer of tied.racers) await racer.playing().then(() => racer.press(0, 0));
  await tied.host.send({ t: "end_round" });
  await heading(await tied.room.open(), /and 9 others win/);

  const { room, racers, host } = await open({ scoring: "knockout", playlist: Array(2).fill({ board: BOARD }) }, 3);
  const survivor = await room.join("Birch", { saved: { named: true } });
  await until(async () => (await room.read()).summary.racers === 4);
  await host.send({ t: "start" });
  await playable(survivor);
  await press(survivor, 0, 0);
  await racers[0].playing().then(() => racers[0].press(0, 0));
  await until(async () => (await survivor.locator("[data-figure=presses]").textContent()) === "1");
  const late = await room.join("Cedar", { saved: { named: true } });
  await playable(late);
  await host.send({ t: "end_round" });
  await heading(survivor, "You are through!");
  await sees(survivor, "2 are still in.");
  await sees(late, "You missed the first round");
  await sees(await room.open(), "Whoever stays in longest wins");
});

test("each lesson on why it works makes its point on a board", async () => {
  const page = await visit(server, "/why");
  const [A, B, C] = [
    [1, 1],
    [2, 2],
    [3, 1],
  ];
  for (const [lesson, cells, point] of [
    [1, [A, B, C, C, A, B], "Dark after A–B–C, C–A–B"],
    [2, [A, B, A, B], "A second press undoes the first"],
    [
      3,
      [
        [0, 0],
        [2, 0],
        [4, 0],
      ],
      "nothing changes at all",
    ],
    [4, [A, B, C, [0, 0], [0, 1]], "The count stays odd"],
  ]) {
    await page.getByRole("link", { name: new RegExp(`^${lesson}:`) }).click();
    await page.locator(`[aria-current=step][href="#${lesson}"]`).waitFor();
    for (const cell of cells) await press(page, ...cell);
    await sees(page, point);
  }
  const rows = await shownRows(page);
  assert.equal((await marks(mainBoard(page), "counted")).filter(({ x, y }) => rows[y][x] === "1").length % 2, 1);
});

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import {
  checkScreen,
  closePages,
  eventually,
  NEVER_MS,
  newPage,
  startServer,
  stopAll,
  until,
  visit,
} from "./harness.js";
import { clearBoard, click, playable, press, rowsOf, sees, shownRows } from "./play.js";
import { BOARD, choose, figure, fromMenu, heading, makeRoom, say, startRace } from "./rooms.js";

let server;
before(async () => {
  server = await startServer({ IntermissionMS: NEVER_MS });
});
afterEach(closePages);
after(stopAll);

const racer = (page, name) =>
  page.getByRole("list", { name: "Racers" }).getByRole("listitem").filter({ hasText: name });
const order = (page) => page.locator(".order tbody th").allTextContents();

test("two race to a result and a rematch while a third watches", async () => {
  const room = await makeRoom(server, { mode: "race", board: BOARD, countdown_ms: 300 });
  const amber = await room.open();
  await sees(amber, "A race needs a rival.");
  const birch = await room.join("Birch");
  const viewer = await visit(server, `/w/${room.watch}`);
  await click(birch, "Ready");
  await checkScreen(amber, "lobby");
  await click(amber, "Ready");
  for (const page of [amber, birch]) await playable(page);

  await press(amber, 0, 0);
  await press(birch, 4, 0);
  const rows = await shownRows(amber);
  await eventually(() => rowsOf(racer(birch, "Amber").locator("lights-board")), rows);
  await eventually(() => rowsOf(racer(viewer, "Amber").locator("lights-board")), rows);
  await viewer.getByRole("img", { name: "Progress: Amber 33%, Birch 0%" }).waitFor();
  await sees(viewer, /Amber. leads/);
  await racer(viewer, "Birch").getByRole("img", { name: "1 press wasted" }).waitFor();
  await say(viewer, "Try the middle");
  await sees(viewer, "Try the middle");
  await checkScreen(viewer, "watch");
  await checkScreen(amber, "race");
  assert.equal(
    await birch
      .getByText(/to go|%|Leads|Try the middle/)
      .filter({ visible: true })
      .count(),
    0,
    "racers get no help",
  );

  await amber.reload();
  await playable(amber);
  assert.deepEqual([await shownRows(amber), await figure(amber, "presses")], [rows, "1"]);
  assert.notEqual(await figure(amber, "time"), "0:00");
  await clearBoard(amber);
  await heading(amber, "You win!");
  for (const page of [birch, viewer]) await heading(page, /Amber.* wins/);
  assert.deepEqual(await order(viewer), ["Amber", "Birch"]);
  await sees(birch, "Try the middle");
  await checkScreen(viewer, "race-result");

  // Both have found the button before either presses it.
  const buttons = await Promise.all(
    [amber, birch].map((page) => page.getByRole("button", { name: "Rematch" }).elementHandle()),
  );
  await Promise.all(buttons.map((button) => button.evaluate((element) => element.click())));
  await playable(amber);
  await clearBoard(birch);
  await heading(viewer, /Birch.* wins/);
  assert.equal((await room.read()).round, 2);
});

test("a clock that is five minutes off shows the same countdown", async () => {
  const room = await makeRoom(server, { mode: "race", countdown_ms: 30_000, bots: ["easy"] });
  const page = await newPage(server, { guest: room.host });
  await page.addInitScript(() => {
    const now = Date.now;
    Date.now = () => now() + 300_000;
  });
  await page.goto(room.path);
  await click(page, "Ready");
  const startsAt = await until(async () => (await room.read()).starts_at);
  await until(async () => {
    const shown = Number(await page.locator(".countdown").textContent());
    return shown > 3 && Math.abs(shown - (startsAt - Date.now()) / 1000) < 1.5;
  }, "the countdown to agree with the server's clock");
  await checkScreen(page, "countdown");
});

test("a series of hidden boards shows the score, the standings and a finishing order", async () => {
  const room = await makeRoom(server, {
    mode: "race",
    board: BOARD,
    seats: 3,
    best_of: 3,
    hide_boards: true,
    countdown_ms: 0,
  });
  const [amber, birch, cedar] = [await room.open(), await room.join("Birch"), await room.join("Cedar")];
  await heading(amber, "3 players");
  await startRace(amber, birch, cedar);
  await press(amber, 0, 0);
  await press(amber, 2, 2);
  await racer(birch, "Amber").getByText("60%").waitFor();
  assert.deepEqual(await rowsOf(racer(birch, "Amber").locator("lights-board")), Array(5).fill("00000"));
  await checkScreen(birch, "hidden");

  await press(amber, 4, 4);
  await sees(amber, "Cleared! The others are still racing.");
  await fromMenu(cedar, "Resign", "Resign");
  await eventually(() => order(birch), ["Amber", "Birch", "Cedar"]);
  await eventually(() => cedar.locator(".series").textContent(), "Best of 3Amber1Birch0Cedar0");
  await Promise.all([amber, birch, cedar].map((page) => click(page, /^Next round/)));
  for (const page of [amber, birch, cedar]) await playable(page);
  await fromMenu(cedar, "Resign", "Resign");
  await sees(cedar, "You are out of this round.");
  await clearBoard(amber);
  await heading(amber, "You win the series!");
  await checkScreen(amber, "series");
});

test("the host turns a room into a race for the fewest presses, against a labelled bot", async () => {
  const room = await makeRoom(server, {});
  const page = await room.open();
  await fromMenu(page, "Change the game");
  await page.getByRole("radio", { name: "Race" }).check();
  await page.getByRole("radio", { name: "Easy" }).check();
  await page.getByLabel("Goal").selectOption("Fewest presses");
  await page.getByText("More options").click();
  await page.getByLabel("Spectator delay").fill("2");
  await page.getByLabel("Allow hints").check();
  await page.getByRole("spinbutton", { name: "Par" }).fill("25");
  await choose(page, "Apply");
  await page
    .getByRole("alert")
    .getByText(/Choose a lower par/)
    .waitFor();
  await checkScreen(page, "settings");
  await page.getByRole("radio", { name: "Easy" }).check();
  await choose(page, "Apply");
  await heading(page, "Fewest presses 5×5 Cross");
  const { target_par, hints, spectator_delay_ms } = await room.read();
  assert.deepEqual([target_par, hints, spectator_delay_ms], [4, true, 2000]);

  await click(page, "Add a bot");
  await choose(page, /^Easy/);
  await startRace(page);
  await racer(page, "Easy").getByText("bot", { exact: true }).waitFor();
  await sees(page, /^Left$/);
});

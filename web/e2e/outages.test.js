// What the screens show while the server is down or frozen, and afterwards.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkScreen, closePages, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, playable, press, sees } from "./play.js";
import { BOARD, figure, heading, makeRoom, startRace } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const RACE = { mode: "race", board: BOARD, countdown_ms: 0 };
const STANDS = "If the server is down, time stands still.";
const STOOD = /The clock stood still for \d+ s while the server was away/;

/** The server takes a gap of more than 3 s in a room's log for an outage. Any clock that ran would move in this time. */
const OUTAGE_MS = 3500;

async function staysStill(readClocks) {
  const shown = await readClocks();
  await sleep(OUTAGE_MS);
  assert.deepEqual(await readClocks(), shown);
}

test("two racers who clear while the server is down share first place, and no clock runs meanwhile", async () => {
  const room = await makeRoom(server, RACE);
  const racers = [await room.open(), await room.join("Birch")];
  const [amber, birch] = racers;
  const overlay = await visit(server, `/overlay/${room.watch}`);
  await startRace(amber, birch);
  await sees(overlay, /^0%$/);
  await server.stop();
  for (const page of [...racers, overlay]) await sees(page, STANDS);
  await clearBoard(amber);
  await staysStill(() => Promise.all([...racers, overlay].map((page) => figure(page, "time"))));
  await clearBoard(birch);
  await sees(birch, "3 moves are waiting.");
  await checkScreen(birch, "outage-racer");
  await checkScreen(overlay, "outage-overlay");

  await server.start();
  for (const page of racers) {
    await heading(page, "You share first place!");
    await sees(page, STOOD);
    await sees(page, "This round goes on no leaderboard.");
  }
  assert.deepEqual(await amber.locator(".order td:first-child").allTextContents(), ["1st", "1st"]);
  await sees(overlay, /share first place/);
  await checkScreen(amber, "outage-result");
  await checkScreen(overlay, "outage-overlay-result");
  const replay = await until(async () => (await room.read()).replay, "the replay");
  await overlay.goto(`/replay/${replay}`);
  await heading(overlay, /shared first place/);
  await birch.goto("/me");
  await sees(birch, /shared first place/);
});

test("an event's screens stop with a frozen server, whether or not a press is on its way", async () => {
  const room = await makeRoom(server, { mode: "event", countdown_ms: 0, playlist: [{ board: BOARD }] });
  const [host, racer] = [await room.open(), await room.join("Birch", { saved: { named: true } })];
  const overlay = await visit(server, `/overlay/${room.watch}`);
  await click(host, "Start round 1");
  await playable(racer);
  await sees(overlay, "0 of 1 have cleared");
  const wall = (page) => page.getByRole("timer").textContent();
  server.process.kill("SIGSTOP");
  try {
    await press(racer, 0, 0);
    for (const page of [racer, host, overlay]) await sees(page, STANDS);
    await staysStill(() => Promise.all([figure(racer, "time"), wall(host), wall(overlay)]));
    await checkScreen(host, "outage-host");
  } finally {
    server.process.kill("SIGCONT");
  }
  await sees(racer, STOOD);
  const resumedAt = await wall(overlay);
  await until(async () => (await wall(overlay)) < resumedAt, "the clock to go on");
  await press(racer, 2, 2);
  await press(racer, 4, 4);
  await heading(racer, "You win!");
});

test("a device that is offline says so, and its clock runs on", async () => {
  const room = await makeRoom(server, RACE);
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await startRace(amber, birch);
  await amber.context().setOffline(true);
  await press(amber, 0, 0);
  await sees(amber, /This device is offline\..*The clock runs on\./);
  const shown = await figure(amber, "time");
  await until(async () => (await figure(amber, "time")) > shown, "the clock to run on");
  await checkScreen(amber, "outage-offline");
});

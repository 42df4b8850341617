import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, newPage, startServer, stopAll, until } from "./harness.js";
import { clearBoard, mainBoard, playable, press, sees, shownRows } from "./play.js";
import { BOARD, figure, heading, makeRoom, marks, wiredPage } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const pressCounts = async (room) => (await room.read()).players.map((player) => player.presses);
const healed = (page) => eventually(() => page.locator(".connection").textContent(), "");

test("kill -9 in mid-round loses no press and doubles none, and the pages carry on", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const amber = await room.open();
  await playable(amber);
  const birch = await room.join("Birch");
  await playable(birch);
  await press(amber, 0, 0);
  await eventually(() => shownRows(birch), await shownRows(amber));
  await press(birch, 3, 1);
  await server.stop("SIGKILL");
  await sees(amber, "Connection lost. Reconnecting…");
  await press(amber, 2, 2);
  await until(async () => (await marks(mainBoard(amber), "pending")).length === 1, "the press to show as pending");
  await checkScreen(amber, "reconnecting");

  await server.start();
  await eventually(() => pressCounts(room), [2, 1]);
  for (const page of [amber, birch]) {
    await healed(page);
    await eventually(() => shownRows(page), ["00010", "00111", "00010", "00001", "00011"]);
  }
  await clearBoard(birch);
  await sees(amber, "2 presses over par.");
});

test("a press whose answer is lost counts once, and one into a dead socket is not lost", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host });
  await playable(page);
  wire.down = false;
  await press(page, 0, 0);
  await eventually(() => pressCounts(room), [1]);
  await wire.sockets[0].near.close({ code: 4500 });
  await until(() => wire.sockets.length === 2, "a new socket");
  await healed(page);

  wire.up = wire.down = false;
  await press(page, 2, 2);
  await sees(page, /Waiting for the server|Connection lost/);
  await eventually(() => pressCounts(room), [2]);
  await wire.sockets[1].far.close();
  await press(page, 4, 4);
  await sees(page, "A perfect round.");
  assert.equal((await room.read()).players[0].online, true);
});

test("a socket that had a press answered starts the backoff over", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host });
  await playable(page);
  await page.evaluate(() => {
    const { setTimeout } = window;
    const waits = [];
    window.setTimeout = (work, ms) => {
      if (String(work).includes("reconnect()")) waits.push(ms);
      return setTimeout(work, ms);
    };
    window.waits = waits;
  });
  for (let cuts = 0; cuts < 4; cuts++) {
    await press(page, 1, 3);
    await until(() => wire.sockets[cuts].heard.includes("delta"), "the press to be answered");
    await wire.sockets[cuts].near.close({ code: 4500 });
    await until(() => wire.sockets.length === cuts + 2, "a new socket");
  }
  assert.deepEqual(await page.evaluate(() => window.waits.map((ms) => ms <= 300)), [true, true, true, true]);
});

test("a tab that slept catches up on waking", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host });
  const friend = await room.join("Birch");
  for (const each of [page, friend]) await playable(each);
  wire.up = wire.down = false;
  await press(friend, 0, 0);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await eventually(() => shownRows(page), await shownRows(friend));
});

test("two tabs are one seat, online until the last closes", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const first = await room.open();
  const second = await first.context().newPage();
  await second.goto(room.path);
  for (const [index, page] of [first, second].entries()) {
    await playable(page);
    await press(page, index * 2, index * 2);
  }
  for (const page of [first, second]) await eventually(() => figure(page, "presses"), "2");
  await first.close();
  await press(second, 1, 1);
  await eventually(
    async () => (await room.read()).players.map(({ online, presses }) => [online, presses]),
    [[true, 3]],
  );
  await second.close();
  await until(async () => !(await room.read()).players[0].online, "the seat to go offline");
});

test("a page that meets another release's files reloads into the same seat", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await newPage(server, { guest: room.host });
  // The first shell comes from a release whose hash the server no longer has.
  const stale = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/assets\/\w+/g, "assets/0123456789ab") });
  };
  await page.route(`**${room.path}`, stale, { times: 1 });
  await page.goto(room.path, { waitUntil: "commit" });
  await heading(page, "1 player");
  await playable(page);
  await press(page, 0, 0);
  await eventually(() => pressCounts(room), [1]);

  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => void import("/assets/0123456789ab/pages/room.js"));
  await reloaded;
  await eventually(() => figure(page, "presses"), "1");
});

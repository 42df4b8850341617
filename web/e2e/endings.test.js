// What the screens say when somebody leaves, stays away, or is quicker to ask for a rematch.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkScreen, closePages, eventually, NEVER_MS, startServer, stopAll, visit } from "./harness.js";
import { clearBoard, click, playable, press, sees, unfold } from "./play.js";
import { BOARD, choose, fromMenu, heading, makeRoom, startFromHome, startRace } from "./rooms.js";

let server;
before(async () => {
  server = await startServer({ IntermissionMS: NEVER_MS });
});
afterEach(closePages);
after(stopAll);

const RACE = { mode: "race", board: BOARD, countdown_ms: 0 };
const texts = (page, selector) => page.locator(selector).allTextContents();

test("a co-op result credits someone who has left, also after a reload", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await playable(birch);
  await press(birch, 0, 0);
  await press(birch, 2, 2);
  await fromMenu(birch, "Leave the room", "Leave");
  await eventually(async () => (await room.read()).players.length, 1);
  await playable(amber);
  await press(amber, 4, 4);
  await heading(amber, "Lights out!");
  await amber.reload();
  await eventually(() => texts(amber, ".credits li > .muted"), ["2 of 2 presses helped", "1 of 1 press helped"]);
  await checkScreen(amber, "coop-left");
});

test("one racer's rematch leaves the result on the others' screens", async () => {
  const room = await makeRoom(server, { ...RACE, goal: "fewest", lag_credit_ms: 400 });
  const [amber, birch, viewer] = [await room.open(), await room.join("Birch"), await visit(server, `/w/${room.watch}`)];
  await eventually(() => amber.locator(".ready-list .ping").count(), 2);
  await startRace(amber, birch);
  await clearBoard(amber);
  await fromMenu(birch, "Resign", "Resign");
  await unfold(amber);
  await amber.getByRole("button", { name: "Challenge a friend" }).waitFor();
  const { replay } = await room.read();
  await click(birch, "Rematch");
  await sees(birch, /Waiting for .Amber. to get ready/);
  await checkScreen(birch, "lobby-waiting");
  for (const page of [amber, viewer]) {
    await sees(page, /Birch. wants a rematch/);
    await unfold(page);
    await page.getByRole("link", { name: "Replay" }).waitFor();
  }
  await heading(amber, "You win!");
  await checkScreen(amber, "rematch-wanted");
  await click(viewer, "To the lobby");
  await heading(viewer, "Get ready");
  await click(amber, "Rematch");
  await playable(amber);

  await viewer.goto(`/ghost/${replay}?seat=0`);
  await heading(viewer, "Beat 3 presses");
  await sees(viewer, "The fewest presses win");
  await checkScreen(viewer, "ghost-fewest");
});

test("a rated rival who leaves between rounds is named, and the winner has a way on", async () => {
  const guests = [await server.guest("Amber"), await server.guest("Birch")];
  await server.api("PUT", "/match", { pool: "small" }, guests[0].token);
  const { room } = await server.api("PUT", "/match", { pool: "small" }, guests[1].token);
  const [amber, birch] = await Promise.all(guests.map((guest) => visit(server, `/r/${room}`, { guest })));
  await playable(amber);
  await click(birch, "Room menu");
  await choose(birch, "Leave the room");
  await sees(birch, "You lose the match, and your rating falls.");
  await fromMenu(amber, "Resign", "Resign");
  await heading(amber, /Birch.* wins the round/);
  await choose(birch, "Leave");
  await heading(amber, "You win the series!");
  await sees(amber, /Birch. left, which ends the series/);
  await sees(amber, "Small rating 1662? +162");
  await amber.getByRole("link", { name: "New opponent" }).waitFor();
  assert.equal(await amber.getByRole("button", { name: "Rematch" }).count(), 0);
  await checkScreen(amber, "rival-left");
});

test("an offline rival's forfeit counts down, and a round that nobody clears says that time ran out", async () => {
  const room = await makeRoom(server, { ...RACE, time_limit_ms: 120_000 });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await startRace(amber, birch);
  await birch.close();
  await sees(amber, /Offline, forfeits in [45]\d s/);
  await checkScreen(amber, "rival-offline");

  const brief = await makeRoom(server, { ...RACE, time_limit_ms: 1000 });
  const pages = [await brief.open(), await brief.join("Birch")];
  for (const page of pages) await click(page, "Ready");
  await heading(pages[0], "Time ran out");
  assert.deepEqual(await texts(pages[0], ".order thead th"), ["Racer", "Time", "Presses"]);
  await checkScreen(pages[0], "time-out");
});

test("the daily result has the place in the day's table, or says why there is none", async (t) => {
  const begin = async () => {
    const page = await visit(server, "/daily");
    const asked = page.waitForRequest("**/api/v1/daily/today/play");
    await click(page, "Play today's board");
    await asked;
    await startRace(page);
    return page;
  };
  const day = await server.api("GET", "/daily/today");
  if (day.ends_at - Date.now() < 120_000) return t.skip("midnight would come in the middle");
  const [first, second, quitter] = await Promise.all([begin(), begin(), begin()]);
  // A quicker clear than a person's is not ranked.
  await sleep(500 + 100 * day.par);
  await clearBoard(first);
  await sees(first, "1st of 1 in the day's table so far.");
  await clearBoard(second);
  await sees(second, /(1st|2nd) of 2 in the day's table so far/);
  const { rows } = await server.api("GET", `/leaderboards/daily/${day.date}`);
  const id = await second.evaluate(() => JSON.parse(localStorage.lightsout).guest.id);
  await sees(second, `${["1st", "2nd"][rows.findIndex((row) => row.id === id)]} of 2`);
  await checkScreen(second, "daily-place");

  await click(quitter, "Room menu");
  await choose(quitter, "Resign");
  await sees(quitter, "This is your one attempt of the day");
  await choose(quitter, "Resign");
  await sees(quitter, "Only a clear gets a place");
  assert.ok(!(await texts(quitter, ".order thead th")).includes("Place"));
});

test("the pages ask for lag credit", async () => {
  const page = await visit(server, "/");
  await startFromHome(page);
  await page.waitForURL("/r/*");
  const room = await server.api("GET", `/rooms/${page.url().split("/").at(-1)}`);
  assert.equal(room.lag_credit_ms, 400);
});

// Who is said to have won, after people have left, reloaded or stayed away.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, NEVER_MS, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, playable, press, sees, shownRows, unfold } from "./play.js";
import { BOARD, choose, heading, makeRoom, startRace } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const RACE = { mode: "race", board: BOARD, countdown_ms: 0 };
const lacks = async (page, text) => assert.equal(await page.getByText(text).filter({ visible: true }).count(), 0);

test("a loser keeps the result and their board through a reload and in a new tab, after the winner chose Rematch", async () => {
  const room = await makeRoom(server, { ...RACE, seats: 3 });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await startRace(amber, birch);
  await press(birch, 0, 0);
  const left = await shownRows(birch);
  await clearBoard(amber);
  await click(amber, "Rematch");
  await sees(birch, /Amber. wants a rematch/);

  await birch.reload();
  const tab = await birch.context().newPage();
  await tab.goto(room.path);
  for (const page of [birch, tab]) {
    await heading(page, /Amber. wins$/);
    await sees(page, /Amber. wants a rematch/);
    await unfold(page);
    await page.getByRole("link", { name: "Replay" }).waitFor();
  }
  await checkScreen(birch, "result-reloaded");
  await click(tab, "Finish your board");
  await eventually(() => shownRows(tab), left);
  await heading(await room.join("Cedar"), "Get ready");
});

/** Birch takes the first round of a best of three, and closes the tab while Amber waits for the second. */
async function leaderWalksOff(waits) {
  const node = await startServer({ IntermissionMS: NEVER_MS, ...waits });
  const room = await makeRoom(node, { ...RACE, best_of: 3 });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  const [viewer, overlay] = [await visit(node, `/w/${room.watch}`), await visit(node, `/overlay/${room.watch}`)];
  await startRace(amber, birch);
  await clearBoard(birch);
  await heading(birch, "You win the round!");
  await click(amber, /^Next round/);
  await amber.getByRole("button", { disabled: true }).waitFor();
  await birch.close();
  return { room, amber, viewer, overlay, leaver: birch.context() };
}

test("a series whose leader closes the tab says whom it waits for, and how long", async () => {
  const { amber, viewer, overlay } = await leaderWalksOff({ AbsenceMS: NEVER_MS });
  await heading(amber, /Waiting for .Birch. to come back/);
  for (const [name, page] of Object.entries({ amber, viewer, overlay })) {
    await sees(page, /Waiting for .Birch. to come back/);
    await sees(page, /Birch. forfeits in \d+ s/);
    await lacks(page, /Get ready|wants a rematch/);
    await checkScreen(page, `series-waits-${name}`);
  }
});

test("once that time is up, every screen says who has won and why, and the next series waits for Ready", async () => {
  const { room, amber, viewer, overlay, leaver } = await leaderWalksOff({ AbsenceMS: 1500 });
  await heading(amber, "You win the series!");
  for (const page of [viewer, overlay]) await sees(page, /Amber. wins the series/);
  for (const page of [amber, viewer, overlay]) await sees(page, /Birch. left, which ends the series/);
  const returned = await leaver.newPage();
  await returned.goto(room.path);
  await heading(returned, /Amber. wins the series/);
  await sees(returned, "You left or stayed away too long, which ended the series.");
  for (const [name, page] of Object.entries({ amber, viewer, overlay, returned })) {
    await lacks(page, /wants a rematch/);
    await checkScreen(page, `series-left-${name}`);
  }
  await click(returned, "Rematch");
  await sees(returned, /Waiting for .Amber. to get ready/);
  await click(amber, "Ready");
  await playable(returned);
});

test("a knock-out whose finalists never press has no winner on any screen", async () => {
  const settings = { mode: "event", scoring: "knockout", countdown_ms: 0, playlist: [{ board: BOARD }] };
  const room = await makeRoom(server, settings);
  const named = { saved: { named: true } };
  const [host, birch, cedar] = [await room.open(), await room.join("Birch", named), await room.join("Cedar", named)];
  await heading(host, "2 racers are here");
  await click(host, "Start round 1");
  await playable(birch);
  await click(host, "End round");
  await choose(host, "End round");
  for (const page of [host, birch, cedar]) {
    await heading(page, "Nobody wins");
    await sees(page, "Everyone was out by the end.");
    await lacks(page, "1st");
  }
  assert.equal(await host.locator(".podium").count(), 0);
  await checkScreen(host, "no-winner-screen");
  await checkScreen(birch, "no-winner-racer");
  await host.getByRole("radio", { name: "Racers" }).check();
  await heading(host, "Nobody wins");
  await checkScreen(host, "no-winner-console");
  await cedar.goto(`/standings/${await until(async () => (await room.read()).standings_id, "the standings")}`);
  await sees(cedar, "Nobody won. Everyone was out by the end.");
  await checkScreen(cedar, "no-winner-standings");
});

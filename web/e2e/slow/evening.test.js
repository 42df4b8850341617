// An evening with friends under one link, through two nodes.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  checkScreen,
  closePages,
  eventually,
  NEVER_MS,
  PHONE,
  SIDEWAYS,
  startCluster,
  stopAll,
  until,
  visit,
} from "../harness.js";
import { clearBoard, click, mainBoard, playable, press, sees, shownRows } from "../play.js";
import { choose, fromMenu, heading, makeRoom, marks } from "../rooms.js";
import { cellOf, clearShares, sharedBy } from "../shares.js";

afterEach(closePages);
after(stopAll);

const lit = (rows) => rows.join("").replaceAll("0", "").length;

test("three friends clear open and hidden shares, and then have a party, while a spectator follows", async () => {
  const nodes = await startCluster({ IntermissionMS: NEVER_MS });
  const room = await makeRoom(nodes[0], { shares: "open" });
  const amber = await room.open();
  const birch = await room.join("Birch", { viewport: PHONE }, nodes[1]);
  await sharedBy(room, 2);
  const cedar = await room.join("Cedar", { viewport: SIDEWAYS }, nodes[1]);
  const pages = [amber, birch, cedar];
  const spectator = await visit(nodes[1], `/w/${room.watch}`);

  const open = await sharedBy(room, 3);
  for (const page of [...pages, spectator]) await eventually(() => shownRows(page), open.board);
  await press(birch, ...cellOf(open, 0));
  await sees(amber, /Birch. asks you to press/);
  await eventually(async () => (await marks(mainBoard(spectator), "asks")).length, 1);
  assert.deepEqual((await room.read()).board, open.board, "a wish is no press");
  await checkScreen(amber, "shares");
  await clearShares(room, pages);
  for (const page of [...pages, spectator]) await sees(page, "1 board cleared.");
  await checkScreen(birch, "shares-won");

  await click(amber, "Play something else");
  await choose(amber, "Hidden shares");
  for (const page of [...pages, spectator]) await heading(page, /^Hidden shares/);
  const hidden = await sharedBy(room, 3);
  await eventually(() => shownRows(spectator), hidden.board);
  const unseen = (page) => page.getByRole("gridcell", { name: /^Out of sight/ }).count();
  for (const page of pages) await until(() => unseen(page), "a light out of sight");
  const [before, own] = [await unseen(amber), lit(await shownRows(amber))];
  await click(birch, "Show");
  await sees(amber, /Birch. is showing you/);
  assert.ok((await unseen(amber)) < before && lit(await shownRows(amber)) >= own);
  await checkScreen(amber, "hidden-shares");
  await checkScreen(spectator, "hidden-shares-watched");

  await press(cedar, ...cellOf(hidden, 2));
  await until(async () => (await room.read()).players[2].presses === 1);
  await cedar.goto("/");
  await sharedBy(room, 2, 20_000);
  await sees(amber, /Cedar. is away/);
  await cedar.goto(room.path);
  assert.deepEqual((await sharedBy(room, 3)).owners, hidden.owners);
  await clearShares(room, pages);
  for (const page of [...pages, spectator]) await heading(page, "Lights out!");

  await fromMenu(amber, "Change the game");
  await amber.getByRole("radio", { name: "Party" }).check();
  await amber.getByRole("dialog").getByLabel("Rounds").selectOption("3");
  await checkScreen(amber, "party-form");
  await choose(amber, "Apply");
  for (const page of pages) await click(page, "Ready");
  for (const round of [1, 2, 3]) {
    await until(async () => (await room.read()).phase === "playing");
    if (round > 1) {
      const { players } = await room.read();
      assert.ok(players[0].handicap_ms > 0 && !players[2].handicap_ms, JSON.stringify(players));
      await sees(amber, "the others get a head start");
      await sees(spectator, /Starts in \d+ s/);
      assert.equal(lit(await shownRows(amber)), 0);
    }
    const slowly = (page) => playable(page).then(() => sleep(round === 1 ? 5000 : 3000));
    await Promise.all([clearBoard(amber), clearBoard(birch), slowly(cedar).then(() => clearBoard(cedar))]);
    const { series } = await until(async () => (await room.read()).series.played === round && room.read());
    assert.ok(series.points.every(({ gained }) => gained >= 500));
    if (round === 3) break;
    const points = series.points.map((row) => row.points.toLocaleString("en"));
    for (const page of [...pages, spectator])
      await eventually(() => page.locator(".leaders li > :last-child").allTextContents(), points);
    if (round === 1) await checkScreen(birch, "party-standings");
    for (const page of pages) await click(page, /^Next round/);
  }
  const [winner] = (await room.read()).series.points;
  await heading(spectator, new RegExp(`${winner.name}. wins the party`));
  for (const page of [...pages, spectator]) await page.locator(".party-podium").waitFor();
  await checkScreen(cedar, "podium");
  for (const page of pages) assert.equal(new URL(page.url()).pathname, room.path);
});

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkScreen, closePages, eventually, PHONE, startCluster, stopAll, visit } from "../harness.js";
import { clearBoard, click, playable, press, rowsOf, sees, shownRows, unfold } from "../play.js";
import { BOARD, choose, fromMenu, heading, makeRoom, startRace } from "../rooms.js";

let nodes;
before(async () => {
  nodes = await startCluster();
});
afterEach(closePages);
after(stopAll);

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const follow = (page, name) => page.getByRole("link", { name }).click();
const linkIn = async (page) =>
  new URL(await page.getByRole("textbox", { name: "The challenge's link" }).inputValue()).pathname;

/** Takes as long as a person needs for three presses. A faster clear would not count. */
const think = () => sleep(900);

/** Clears the board of an attempt, or resigns it, and gives the board. */
async function attempt(page, resign = false) {
  await startRace(page);
  const rows = await shownRows(page);
  await think();
  if (resign) await fromMenu(page, "Resign", "Resign");
  else await clearBoard(page);
  await heading(page, resign ? "Not this time" : "Lights out!");
  return rows;
}

test("a challenge is played in two sittings, and is answered", async () => {
  const [ann, bo] = [await nodes[0].guest("Ann"), await nodes[0].guest("Bo")];
  const list = new URLSearchParams({ list: JSON.stringify(Array(2).fill({ width: 4, height: 4, par: 3 })) });
  const a = await visit(nodes[0], `/challenge#${list}`, { guest: ann });
  await a.getByLabel("Title").fill("Friday <b>");
  await click(a, "Send the challenge");
  const path = await linkIn(a);
  await choose(a, "Close");
  await click(a, "Play board 1 of 2");
  const boards = [await attempt(a)];
  await click(a, "Next board");
  boards.push(await attempt(a));
  await follow(a, "See how it stands");
  await sees(a, "Nobody else has played yet.");

  const b = await visit(nodes[1], path, { guest: bo, viewport: PHONE });
  await heading(b, /Friday <b>/);
  await sees(b, /To beat: .Ann. cleared 2 of 2/);
  assert.equal(await b.locator('a[href*="/replay/"], a[href*="board="]').count(), 0);
  await checkScreen(b, "challenge");
  await click(b, "Play board 1 of 2");
  await startRace(b);
  assert.deepEqual(await shownRows(b), boards[0]);
  await sees(b, "100%");
  assert.deepEqual(
    await rowsOf(b.locator(".rivals lights-board")),
    Array(4).fill("0000"),
    "the ghost shows its progress alone",
  );
  await think();
  await clearBoard(b);
  await follow(b, "Go on later");
  await follow(b, "Replays: Board 1");
  for (const name of ["Ann", "Bo"]) await b.getByRole("img", { name: `${name}'s board` }).waitFor();

  await b.goto("/");
  await click(b, /Your turn: board 2 of 2/);
  await click(b, "Play board 2 of 2");
  assert.deepEqual(await attempt(b, true), boards[1]);

  await a.goto("/");
  await sees(a, /Bo. has finished\. You won\. You 1–0 .Bo/);
  await checkScreen(a, "your-games");
  await click(a, /has finished/);
  await click(a, "Answer back");
  await a.getByRole("button", { name: "Play board 1 of 2" }).waitFor();
  await sees(a, /You 1–0 .Bo/);
  await b.goto("/");
  await click(b, /Your turn: board 1 of 2\. You 0–1 .Ann/);
  await click(b, /^No more challenges from/);
  assert.notEqual(new URL(b.url()).pathname, path);
  await b.getByRole("button", { name: /^Take challenges from/ }).waitFor();
});

test("a result is sent in two taps, and two tabs at once get one attempt", async () => {
  const room = await makeRoom(nodes[0], { board: BOARD });
  const page = await room.open(CLIPBOARD);
  await think();
  await clearBoard(page);
  await unfold(page);
  await click(page, "Challenge a friend");
  await choose(page, "Send the challenge");
  await sees(page, "Link copied");
  const path = new URL(await page.evaluate(() => navigator.clipboard.readText())).pathname;
  assert.equal(await linkIn(page), path);

  const guest = await nodes[0].guest("Birch");
  const tabs = await Promise.all(nodes.map((node) => visit(node, path, { guest })));
  await Promise.all(tabs.map((tab) => click(tab, "Play")));
  await Promise.all(tabs.map((tab) => tab.waitForURL("/r/*")));
  assert.equal(new Set(tabs.map((tab) => new URL(tab.url()).pathname)).size, 1);
  await startRace(tabs[0]);
  await think();
  await press(tabs[0], 0, 0);
  await playable(tabs[1]);
  await press(tabs[1], 2, 2);
  await press(tabs[1], 4, 4);
  await follow(tabs[0], "See how it stands");
  await eventually(async () => (await tabs[0].locator("tbody th").allTextContents()).sort(), ["Amber", "Birch"]);
  assert.match(await tabs[0].locator("tbody .mine").textContent(), /3 presses/);
});

test("leaving a board says what that costs, and leads back to the challenge", async () => {
  const guest = await nodes[0].guest("Amber");
  const { id } = await nodes[0].api(
    "POST",
    "/challenges",
    { playlist: [{ board: BOARD }, { board: BOARD }] },
    guest.token,
  );
  const page = await visit(nodes[0], `/c/${id}`, { guest });
  await click(page, "Play board 1 of 2");
  await fromMenu(page, "Leave the room");
  await sees(page, "so you can play it later");
  await choose(page, "Leave");
  await click(page, "Return to your attempt");
  await startRace(page);
  await fromMenu(page, "Leave the room");
  await sees(page, "it is spent");
  await choose(page, "Leave");
  await click(page, "Play board 2 of 2");
});

test("the front page leads back to a room until it is dismissed, and a history names the opponent", async () => {
  const room = await makeRoom(nodes[0], { mode: "race", board: BOARD, countdown_ms: 0 });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await startRace(amber, birch);
  await clearBoard(amber);
  await heading(amber, "You win!");
  await follow(amber, "Lights Out");
  await click(amber, /You still have a seat · with .Birch/);
  await heading(amber, "You win!");
  await amber.goto("/me");
  await sees(amber, /against .Birch/);
  await amber.goto("/");
  await click(amber, /^Dismiss/);
  await amber.getByRole("heading", { name: "Your games" }).waitFor({ state: "hidden" });
});

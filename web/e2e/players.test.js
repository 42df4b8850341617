// The pages about players: their own, the leaderboards, the archive and a challenge.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkScreen, closePages, eventually, startServer, stopAll, until, visit } from "./harness.js";
import { click, sees, solve } from "./play.js";
import { seat } from "./seats.js";

const HUMAN_MS = 2500;

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

/** Clears a room's board no faster than a person could. */
async function clear(player, presses) {
  await sleep(HUMAN_MS);
  for (const [x, y] of presses) await player.press(x, y);
}

const names = (page) => page.locator(".leaderboard tbody bdi").allTextContents();

test("the day's table is paged, keeps your own row in view, and shows names as text", async () => {
  const attempt = async (name) => {
    const guest = await server.guest(name);
    const player = await seat(
      server,
      (await server.api("POST", "/daily/today/play", {}, guest.token)).room,
      guest.token,
    );
    await player.send({ t: "ready" });
    await player.playing();
    return { guest, player };
  };
  const long = `<i>${"W".repeat(29)}`;
  const crowd = await Promise.all(Array.from({ length: 26 }, (_, i) => attempt(i ? undefined : long)));
  const { board, rule } = crowd[0].player.room();
  const presses = solve(board, rule);
  await Promise.all(crowd.map(({ player }) => clear(player, presses)));
  const table = () => server.api("GET", "/leaderboards/daily/today?limit=100");
  await eventually(async () => (await table()).total, 26);
  const { rows } = await table();
  const order = rows.map(({ name }) => name);

  const page = await visit(server, "/daily", { guest: crowd.find(({ guest }) => guest.id === rows[0].id).guest });
  await eventually(() => names(page), order.slice(0, 25));
  await click(page, "Next");
  await eventually(() => names(page), [order[25], order[0]]);
  await click(page, "Previous");
  await eventually(() => names(page), order.slice(0, 25));
  assert.ok(order.includes(long));
  assert.equal(await page.locator("a[href^='/replay/']").count(), 0);
  await checkScreen(page, "daily-done");

  await page.getByRole("link", { name: "Day before" }).click();
  await page.getByRole("img", { name: /The day's board/ }).waitFor();
  await checkScreen(page, "daily-archive");
  await click(page, "Practise");
  await page.waitForURL("/r/*");
});

test("a player shares a time, moves to another device, downloads their data and deletes it", async () => {
  const guest = await server.guest("Amber Moth");
  const room = await server.api("POST", "/rooms", {}, guest.token);
  const player = await seat(server, room.id, guest.token);
  const [[x, y], ...rest] = solve(room.board);
  await player.press(x, y);
  await clear(player, rest);
  await until(async () => (await server.api("GET", `/players/${guest.id}`, undefined, guest.token)).bests.length);

  const page = await visit(server, "/me", { guest });
  await page.getByRole("button", { name: "Challenge a friend" }).waitFor();
  // The pages no longer make such links, but those that were sent still open.
  const friend = await visit(server, `/ghost/${await player.replay()}?seat=0`);
  await friend.getByRole("heading", { name: /^Beat 0:\d\d\.\d$/ }).waitFor();
  await checkScreen(friend, "ghost");
  await click(friend, "Race the ghost");
  await friend.waitForURL("/r/*");

  await click(page, "Show a code");
  const code = await page.locator(".transfer-code").textContent();
  await checkScreen(page, "transfer-code");
  await friend.goto("/me");
  await click(friend, "Enter a code");
  await friend.getByRole("textbox", { name: "Code" }).fill("wrong");
  await click(friend, "Switch player");
  await sees(friend, "That code is wrong");
  await friend.getByRole("textbox", { name: "Code" }).fill(code.toLowerCase());
  await click(friend, "Switch player");
  await friend.getByRole("heading", { name: "Amber Moth" }).waitFor();

  const [download] = await Promise.all([friend.waitForEvent("download"), click(friend, "Download")]);
  assert.deepEqual(JSON.parse(await readFile(await download.path())).replays, [await player.replay()]);
  await click(friend, "Delete");
  await click(friend, "Delete for good");
  await friend.waitForURL("/");
  await page.goto(`/p/${guest.id}`);
  await sees(page, "No rounds yet.");
  await friend.goto(`/p/${guest.id}`);
  await sees(friend, "This player has not finished a round lately");
});

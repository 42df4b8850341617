// What people are told of each other: on the screen, by a screen reader, and in a hidden tab.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, newPage, startServer, stopAll, until } from "./harness.js";
import { click, playable, press, sees } from "./play.js";
import { BOARD, figure, heading, makeRoom, say } from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

/** A page with a function that waits until its live region has held a text. */
async function listener(path, options) {
  const page = await newPage(server, options);
  await page.addInitScript(() => {
    window.spoken = [];
    const note = ({ target, addedNodes }) =>
      target.closest?.(".notices [role=log]") && spoken.push(...[...addedNodes].map((node) => node.textContent));
    new MutationObserver((changes) => changes.forEach(note)).observe(document, { childList: true, subtree: true });
  });
  await page.goto(path);
  const heard = async () => (await page.evaluate(() => spoken.join("\n"))).replace(/[\u2068\u2069]/g, "");
  return [page, (pattern) => until(async () => pattern.test(await heard()), String(pattern))];
}

test("a screen reader hears of a rival who gets ready, gains, clears and wants a rematch, and of the deadline", async () => {
  const room = await makeRoom(server, { mode: "race", board: BOARD, countdown_ms: 0, time_limit_ms: 59_000, seats: 3 });
  const [page, hears] = await listener(room.path, { guest: room.host });
  await heading(page, "Get ready");
  const [birch, cedar] = [
    await seat(server, room.id, (await server.guest("Birch")).token),
    await seat(server, room.id, (await server.guest("Cedar")).token),
  ];
  for (const rival of [birch, cedar]) await rival.send({ t: "ready" });
  await hears(/Birch is ready/);
  await hears(/The race starts in \d+ s/);
  await click(page, "Ready");
  await hears(/\d+ seconds left/);
  await birch.press(0, 0);
  await birch.press(2, 2);
  await hears(/Birch: 3 lights on/);
  await birch.press(4, 4);
  await hears(/Birch has cleared the board/);
  await page.keyboard.press("t");
  await hears(/Time 0:\d\d\. 0:\d\d left\. Amber: 11 lights on\. Birch has cleared the board\. Cedar: 11 lights on/);
  await cedar.send({ t: "resign" });
  await hears(/Birch wins/);
  await birch.send({ t: "ready" });
  await hears(/Birch wants a rematch/);
});

test("a match that is found in a hidden tab sounds, and shows in the title", async () => {
  const page = await newPage(server);
  let notes = 0;
  await page.exposeFunction("sounded", () => notes++);
  await page.addInitScript(() => {
    Object.defineProperty(document, "hidden", { get: () => sessionStorage.hidden === "yes" });
    window.OscillatorNode = new Proxy(OscillatorNode, { construct: (real, args) => sounded() && new real(...args) });
  });
  await page.goto("/match");
  await click(page, "Find an opponent");
  await page.evaluate(() => sessionStorage.setItem("hidden", "yes"));
  await eventually(async () => (await server.api("GET", "/match/pools")).pools[1].waiting, 1);
  const rival = await server.guest();
  const { room } = await server.api("PUT", "/match", { pool: "classic" }, rival.token);
  await page.waitForURL("/r/*");
  assert.ok(notes > 0);
  await seat(server, room, rival.token);
  await until(async () => /^● (The race is about to start|Go!)/.test(await page.title()), "the title");
  await page.evaluate(
    () => sessionStorage.removeItem("hidden") ?? document.dispatchEvent(new Event("visibilitychange")),
  );
  assert.match(await page.title(), /^Quick match/);
});

test("everyone is told what the host did, and the total keeps a leaver's presses", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const [guest, vandal] = [await server.guest("Birch"), await server.guest("Cedar")];
  const [host, cedar] = [await seat(server, room.id, room.host.token), await seat(server, room.id, vandal.token)];
  const [page, hears] = await listener(room.path, { guest });
  await playable(page);
  await cedar.press(1, 3);
  await eventually(() => figure(page, "presses"), "1");
  for (const [command, told] of [
    [{ t: "lock", on: true }, /The host has locked the room/],
    [{ t: "mute", player: guest.id, on: true }, /The host has muted you/],
    [{ t: "revert", player: vandal.id }, /taken back the presses of Cedar/],
    [{ t: "restart" }, /started the round afresh/],
    [{ t: "configure", settings: { width: 6 } }, /The host has changed the game/],
  ]) {
    await host.send(command);
    await hears(told);
  }
  await cedar.press(1, 3);
  await host.send({ t: "kick", player: vandal.id });
  await hears(/The host has removed Cedar/);
  await page.reload();
  await eventually(() => figure(page, "presses"), "1");
  await host.send({ t: "leave" });
  await hears(/You are now the host/);
  await click(page, "Room menu");
  await page.getByRole("button", { name: /Change the game.*finish or restart/, disabled: true }).waitFor();
  await checkScreen(page, "menu-mid-round");
});

test("two people called Max are told apart in the list, the chat, the result and the replay", async () => {
  const room = await makeRoom(server, { board: BOARD }, "Max");
  const twin = await server.guest("Max");
  const [page, other] = [await room.open(), await seat(server, room.id, twin.token)];
  const tags = [room.host, twin].map(({ id }) => `Max #${id.slice(-3)}`);
  const texts = (selector) => page.locator(selector).allTextContents();
  await eventually(() => texts(".people .name"), tags);
  await say(page, "I am Max");
  await sees(page, "I am Max");
  await other.send({ t: "chat", text: "No, I am" });
  await eventually(() => texts(".lines button"), tags);
  await playable(page);
  await press(page, 0, 0);
  await press(page, 2, 2);
  await other.press(4, 4);
  await eventually(() => texts(".credits .name"), tags);
  await checkScreen(page, "namesakes");
  await page.goto(`/replay/${await other.replay()}`);
  await until(
    async () => (await page.getByRole("slider").getAttribute("aria-valuetext"))?.includes(" before "),
    "the start",
  );
  await click(page, "Next press");
  assert.match(await page.getByRole("slider").getAttribute("aria-valuetext"), /Max #\w{3}. pressed/);
});

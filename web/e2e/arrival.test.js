// What a page shows and takes before the server has answered it.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, newPage, startServer, stopAll, until } from "./harness.js";
import { playable, pointOf, shownRows } from "./play.js";
import { Racer } from "./racer.js";
import { BOARD, heading, makeRoom } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

/** Opens a room's page whose hello is held until `release`. */
async function glimpseOf(room, options) {
  const page = await newPage(server, options);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const far = released.then(() => socket.connectToServer());
    socket.onMessage(async (message) => (await far).send(message));
  });
  // The page would give up on a silent socket after 3 s.
  await page.addInitScript(() => {
    const real = setTimeout;
    window.setTimeout = (work, ms, ...rest) => real(work, ms === 3000 ? 600_000 : ms, ...rest);
  });
  await page.goto(room.path);
  await page.locator("main.glimpse .stage:not(.shielded)[data-view]").waitFor();
  return { page, release };
}

test("a board takes a press before its socket is welcomed, and the press counts once", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const friend = await Racer.join([server], room.id, "Basil");
  const { page, release } = await glimpseOf(room);
  assert.deepEqual(await shownRows(page), BOARD);
  await page.mouse.click(...(await pointOf(page, 0, 0)));
  assert.deepEqual((await shownRows(page)).slice(0, 2), ["00000", "00100"]);
  await checkScreen(page, "glimpse");
  await friend.pressAll([[4, 4]]);

  release();
  await playable(page);
  const both = ["00000", "00100", "01110", "00100", "00000"];
  await eventually(async () => [(await room.read()).board, await shownRows(page)], [both, both]);
  assert.deepEqual((await room.read()).players.map(({ presses }) => presses).filter(Boolean), [1, 1]);
});

test("Ready counts if it is tapped before the welcome", async () => {
  const room = await makeRoom(server, { mode: "race" });
  const guest = await server.guest("Birch");
  const { page, release } = await glimpseOf(room, { guest });
  await page.getByRole("button", { name: "Ready", exact: true }).click();
  release();
  await until(async () => (await room.read()).players.find(({ id }) => id === guest.id)?.ready);
});

test("the board goes when its seat has been taken meanwhile", async () => {
  const room = await makeRoom(server, { board: BOARD, seats: 3 });
  const { page, release } = await glimpseOf(room);
  while ((await room.read()).players.length < 3) await Racer.join([server], room.id, "Basil");
  release();
  await heading(page, /full/);
  assert.equal(await page.locator("lights-board:has([role=grid])").count(), 0);
});

test("a first visit asks for its guest and its socket before its script has come", async () => {
  const room = await makeRoom(server, { shares: "open" });
  const page = await newPage(server);
  let guests = 0;
  page.on("request", (request) => request.url().endsWith("/api/v1/players") && guests++);
  const socket = page.waitForEvent("websocket");
  await page.route(/pages\/game\.js$/, async (route) => {
    await socket;
    await until(() => guests > 0);
    await route.continue();
  });
  await page.goto(room.path);
  await playable(page);
  assert.equal(guests, 1);
});

test("the last page stays in view for as long as the next has only its header", async () => {
  const page = await newPage(server, { transitions: true });
  // The wait is stopped where it begins, so that it cannot run out.
  await page.addInitScript(() =>
    addEventListener("pagereveal", async ({ viewTransition }) => {
      await viewTransition?.ready;
      for (const animation of document.getAnimations()) animation.pause();
    }),
  );
  await page.goto("/learn");
  await playable(page);
  const script = new Promise((resolve) => page.route(/words\/home\/en\.js$/, resolve));
  await page.getByRole("link", { name: "Lights Out" }).click({ noWaitAfter: true });
  const held = await script;
  const covers = () => page.evaluate(() => document.getAnimations().map((each) => each.effect.pseudoElement));
  await eventually(covers, ["::view-transition-old(root)"]);
  await held.continue();
  await heading(page, "Turn off every light.");
  await eventually(() => page.evaluate(() => document.documentElement.matches(":active-view-transition")), false);
});

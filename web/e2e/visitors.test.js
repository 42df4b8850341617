// People as they really come: going Back, reloading, offline, on two devices, and in browsers that deny things.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, afterEach, before, test } from "node:test";
import { WebSocket } from "ws";
import { startFilter } from "./filter.js";
import { checkScreen, closePages, eventually, goBack, newPage, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, playable, press, sees, shownRows } from "./play.js";
import {
  BOARD,
  choose,
  figure,
  fromMenu,
  hasLoaded,
  heading,
  makeRoom,
  say,
  startFromHome,
  travel,
  wiredPage,
} from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const idOf = (page) => page.evaluate(() => history.state.room);

test("a host who goes Back is offline, and Back and Forward show their own pages, with links hidden too", async () => {
  for (const hideLinks of [false, true]) {
    const page = await visit(server, "/", { saved: { hideLinks } });
    await page.addInitScript(() =>
      addEventListener("pageshow", ({ persisted }) => persisted && sessionStorage.setItem("cached", "yes")),
    );
    await startFromHome(page);
    await heading(page, "1 player");
    const id = await idOf(page);
    const online = async () => (await server.api("GET", `/rooms/${id}`)).players[0].online;
    for (let turn = 0; turn < 2; turn++) {
      await travel(page, -1);
      await heading(page, /^Turn off/);
      await eventually(online, false);
      await travel(page, 1);
      await heading(page, "1 player");
      await eventually(online, true);
    }
    if (!hideLinks) assert.ok(await page.evaluate(() => sessionStorage.cached), "the back/forward cache was used");
  }
});

test("an answer that comes after its page was left does not lead away when that page is returned to", async () => {
  const frozen = await startServer();
  const guest = await frozen.guest("Amber");
  const { id } = await frozen.api("POST", "/challenges", { playlist: [{ board: BOARD }] }, guest.token);
  const page = await visit(frozen, "/", { guest, saved: { named: true } });
  await heading(page, /^Turn off/);
  await page.goto(`/c/${id}`);
  await heading(page, /Challenge/i);
  frozen.process.kill("SIGSTOP");
  await Promise.all([page.waitForRequest(/\/play$/), click(page, /^Play/)]);
  await Promise.all([page.waitForRequest(`${frozen.url}/`), goBack(page)]);
  frozen.process.kill("SIGCONT");
  await until(() => hasLoaded(page));
  await until(async () => (await frozen.api("GET", `/challenges/${id}`, undefined, guest.token)).you?.room);
  // On a slow network the cached page runs for a while before its reload replaces it.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  const slow = { offline: false, latency: 400, downloadThroughput: -1, uploadThroughput: -1 };
  await devtools.send("Network.emulateNetworkConditions", slow);
  await travel(page, 1);
  assert.equal(await page.evaluate(() => location.pathname), `/c/${id}`);
});

test("a second tap makes nothing more while the next page loads, and works again once that load was stopped", async () => {
  const guest = await server.guest("Amber");
  for (const [path, name, route] of [
    ["/challenge", "Send the challenge", "/challenges"],
    ["/group", "Start the group", "/groups"],
  ]) {
    const page = await newPage(server, { guest, saved: { named: true } });
    await page.clock.install();
    await page.goto(path);
    if (path === "/group") await page.getByLabel("The group’s name").fill("Tuesdays");
    await page.evaluate(() => {
      window.loads = 0;
      navigation.addEventListener("navigate", (event) => {
        if (event.destination.sameDocument) return;
        event.preventDefault();
        window.loads++;
      });
    });
    const made = [];
    page.on("request", (request) => request.url().endsWith(route) && made.push(request));
    const loads = () => page.evaluate(() => window.loads);
    const isBusy = () => page.getByRole("button", { name }).getAttribute("aria-busy");
    await click(page, name);
    await eventually(loads, 1);
    assert.equal(await isBusy(), "true");
    await click(page, name);
    await page.clock.fastForward(15_000);
    await eventually(isBusy, null);
    assert.equal(made.length, 1);
    await click(page, name);
    await eventually(loads, 2);
  }
});

test("offline, an undo and a line show, and all that waits outlasts a reload and counts once", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host });
  await playable(page);
  // The first press arrives, but its answer does not.
  wire.down = false;
  await press(page, 0, 0);
  await eventually(async () => (await room.read()).players[0].presses, 1);
  wire.up = false;
  const pressedOnce = await shownRows(page);
  await press(page, 1, 3);
  await click(page, "Undo");
  await eventually(() => shownRows(page), pressedOnce);
  await say(page, "anyone?");
  await sees(page, /Not sent yet: .anyone/);
  await sees(page, "4 moves are waiting.");
  await page.reload();
  await page.getByRole("log", { name: "Messages" }).getByText("anyone?").waitFor();
  const { board, players } = await room.read();
  assert.deepEqual([board, players[0].presses], [pressedOnce, 3]);
});

test("a board link keeps its presses through a reload", async () => {
  const page = await visit(server, "/b/cross-4x3-xSA");
  await playable(page);
  await press(page, 1, 1);
  const rows = await shownRows(page);
  await page.reload();
  await sees(page, /^1 press/);
  assert.deepEqual(await shownRows(page), rows);
});

test("a full chat shows its newest line after a join and as it shrinks, unless the reader has scrolled back", async () => {
  const room = await makeRoom(server, {});
  for (const name of ["Ann", "Bo", "Cy"]) {
    const talker = await seat(server, room.id, (await server.guest(name)).token);
    for (let line = 0; line < 3; line++) await talker.send({ t: "chat", text: `${line} ${"word ".repeat(50)}` });
  }
  const page = await room.open();
  const log = page.getByRole("log", { name: "Messages" });
  const place = () =>
    log.evaluate((list) => [list.scrollTop > 0, list.scrollHeight - list.scrollTop - list.clientHeight < 2]);
  await eventually(place, [true, true]);
  await page.setViewportSize({ width: 1280, height: 560 });
  await eventually(place, [true, true]);
  await log.evaluate(
    (list) =>
      new Promise((resolve) => Object.assign(list, { onscroll: () => list.scrollTop || resolve(), scrollTop: 0 })),
  );
  await say(page, "last");
  await log.getByText("last").waitFor();
  assert.deepEqual(await place(), [false, false]);
});

test("a rename reaches the player's other device, and a deletion is called one", async () => {
  const room = await makeRoom(server, {});
  const { code } = await server.api("POST", "/players/me/transfer", {}, room.host.token);
  const guest = await server.api("POST", "/players/transfer", { code });
  const [phone, laptop] = [await room.open(), await visit(server, "/me", { guest })];
  await click(laptop, "Amber");
  await laptop.getByRole("textbox", { name: "Name" }).fill("Ember");
  await choose(laptop, "Save");
  await heading(laptop, "Ember");
  await phone.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await eventually(async () => (await room.read()).players[0].name, "Ember");

  await click(laptop, "Delete");
  await choose(laptop, "Delete for good");
  await heading(phone, "Your player was deleted");
  await click(phone, "Join as a new guest");
  await playable(phone);
});

test("an invitation that was opened in another browser first gets its seat within seconds", async () => {
  const room = await makeRoom(server, { mode: "race" });
  await room.open();
  const chatApp = await visit(server, room.path);
  await heading(chatApp, "2 players");
  const real = await visit(server, room.path);
  await heading(real, "This room is full");
  await chatApp.close();
  await heading(real, "Get ready");
});

for (const sockets of ["refuses", "swallows"]) {
  test(`a page plays on where a proxy ${sockets} WebSockets`, async () => {
    const room = await makeRoom(server, { board: BOARD });
    const proxy = await startFilter([server], { sockets });
    const page = await visit(server, room.path, { guest: room.host, proxy: { server: proxy.url } });
    await playable(page);
    await press(page, 0, 0);
    await eventually(async () => (await room.read()).players[0].presses, 1);

    // The answer to a post is lost, and then the stream.
    proxy.afterPost = proxy.cut;
    await press(page, 2, 2);
    await press(page, 4, 4);
    await eventually(async () => (await room.read()).results?.[0].presses, 3);
    await sees(page, "A perfect round");
    assert.deepEqual(
      proxy.urls.filter((url) => url.includes("/stream") && url.includes("?")),
      [],
    );
  });
}

test("a socket that brings nothing is given less than 4 s", async () => {
  const room = await makeRoom(server, {});
  const proxy = await startFilter([server], { sockets: "swallows" });
  const page = await newPage(server, { guest: room.host, proxy: { server: proxy.url } });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        window.socket = this;
      }
    };
  });
  await page.goto(room.path);
  // The document opens the socket, and the wait begins when the page's script takes it over.
  await until(() => page.evaluate(() => Boolean(window.socket?.onopen)), "the script to take the socket");
  await page.clock.runFor(3900);
  await until(() => proxy.streamNode, "a stream");
});

test("a network that lets no live connection through is named", async () => {
  const room = await makeRoom(server, {});
  const proxy = await startFilter([server], { streams: false });
  const page = await visit(server, room.path, { proxy: { server: proxy.url } });
  await sees(page, "lets no live connection through");
  await checkScreen(page, "blocked");
});

test("a server that is shutting down is not taken for such a network", async () => {
  const leaving = await startServer();
  const room = await makeRoom(leaving, {});
  const page = await room.open();
  await playable(page);
  // A socket that does not answer the server's goodbye makes it wait, while it still answers requests.
  const sleeper = new WebSocket(`${leaving.url}/ws/${room.id}`);
  await once(sleeper, "open");
  sleeper.send(JSON.stringify({ t: "hello", role: "spectator" }));
  await once(sleeper, "message");
  sleeper.pause();
  await page.evaluate(() => {
    const notice = document.querySelector(".connection");
    window.said = [];
    new MutationObserver(() => said.push(notice.textContent)).observe(notice, { childList: true, subtree: true });
  });
  await leaving.stop("SIGTERM");
  sleeper.terminate();
  await sees(page, "Reconnecting");
  assert.doesNotMatch((await page.evaluate(() => said)).join(), /live connection/);
});

test("an error that shows for a moment can be read", async () => {
  const page = await visit(server, "/levels/1");
  await playable(page);
  await page.context().setOffline(true);
  await click(page, "Invite");
  await page.locator(".toast.error").evaluate((toast) => Promise.all(toast.getAnimations().map((a) => a.finished)));
  await checkScreen(page, "error-toast");
});

test("without storage, a new room still makes you host, and the page says what will not last", async () => {
  const page = await newPage(server);
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto("/");
  await startFromHome(page);
  await sees(page, "lets the game store nothing");
  await page.reload();
  await clearBoard(page);
  await heading(page, "Lights out!");
  const { host, players } = await server.api("GET", `/rooms/${await idOf(page)}`);
  assert.deepEqual(
    players.map(({ id }) => id),
    [host],
  );
});

test("a room keeps the screen on until it is left, and its clock ignores the device's", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await newPage(server, { guest: room.host, permissions: ["screen-wake-lock"] });
  await page.addInitScript(() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    navigator.wakeLock.request = async (type) => (window.lock = await request(type));
  });
  await page.goto(room.path);
  await eventually(() => page.evaluate(() => window.lock?.released), false);
  await playable(page);
  await press(page, 0, 0);
  await until(async () => (await figure(page, "time")) !== "0:00", "the clock to run");
  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
  });
  const shown = await figure(page, "time");
  await until(async () => (await figure(page, "time")) !== shown, "the clock to move");
  assert.match(await figure(page, "time"), /^0:\d\d$/);
  await fromMenu(page, "Leave the room", "Leave");
  await eventually(() => page.evaluate(() => window.lock.released), true);
});

test("an old browser gets a plain message in place of the game", async () => {
  const page = await newPage(server);
  await page.addInitScript(() => delete Array.prototype.toSorted);
  await page.goto("/");
  await sees(page, "This browser is too old for Lights Out.");
  await sees(page, "Dieser Browser ist zu alt");
});

// Newcomers, and a host who keeps order and sometimes gets it wrong.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { closePages, eventually, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, sees, shownRows, solve, steady } from "./play.js";
import { BOARD, choose, fromMenu, makeRoom, wiredPage } from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const SMALL_PHONE = { width: 360, height: 640 };
const CITY = { width: 20, height: 20, district: 5 };
const nameField = (page) => page.getByRole("textbox", { name: "What is your name?" });
const seatAs = async (room, name) => seat(server, room.id, (await server.guest(name)).token);

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("a newcomer is asked for a name beside the board, and keeps what they have typed when a round starts", async () => {
  const room = await makeRoom(server, { mode: "race", seats: 3, board: BOARD, countdown_ms: 0 });
  const host = await seat(server, room.id, room.host.token);
  const page = await visit(server, room.path, { viewport: SMALL_PHONE });
  await click(page, "Ready");
  await nameField(page).fill("Ce");
  await host.send({ t: "ready" });
  await playable(page);
  assert.ok(!overlap(await page.locator(".name-card").boundingBox(), await mainBoard(page).boundingBox()));
  await page.keyboard.type("dar\n");
  await eventually(() => host.room().players.map(({ name, presses }) => [name, presses])[1], ["Cedar", 0]);
  await nameField(page).waitFor({ state: "hidden" });
});

test("the host sees the name that was typed in the waiting room, and can let back in whom they turned away", async () => {
  const room = await makeRoom(server, { board: BOARD, waiting_room: true });
  const host = await room.open();
  const page = await visit(server, room.path);
  await click(page, "Watch meanwhile");
  await eventually(() => page.locator("lights-board").evaluateAll(([board]) => board?.grid.rows()), BOARD);
  await click(host, "Waiting room (1)");
  await nameField(page).fill("Cedar");
  await page.keyboard.press("Enter");
  await choose(host, /^Turn away: .Cedar/, "Close");
  await sees(page, "You were turned away");
  await fromMenu(host, "People who have gone", /^Let back in: .Cedar/);
  await sees(host, "can come back");
  await click(page, "Try again");
  await playable(page);
});

test("a moderator's acts are announced as theirs, to the host too, who names a successor on leaving", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const host = await room.open();
  const [birch, cedar] = [await seatAs(room, "Birch"), await seatAs(room, "Cedar")];
  const grub = (await seatAs(room, "Grub")).room().players[3];
  const steering = await seat(server, room.id, room.host.token);
  await steering.send({ t: "appoint", player: birch.room().players[1].id, on: true });
  await birch.send({ t: "lock", on: true });
  await sees(host, /Birch. has locked the room/);
  await birch.send({ t: "kick", player: grub.id });
  await sees(host, /Birch. has removed .Grub/);

  await fromMenu(host, "Leave the room");
  await sees(host, "You also stop being the host.");
  await host.getByLabel("The new host").selectOption("Cedar");
  await choose(host, "Leave");
  await eventually(() => cedar.room().players.find(({ id }) => id === cedar.room().host)?.name, "Cedar");
});

test("the presses of someone who has left can be taken back", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const host = await room.open();
  const vandal = await seatAs(room, "Grub");
  await vandal.press(4, 0);
  await vandal.send({ t: "leave" });
  await until(async () => (await shownRows(host))[0] !== BOARD[0]);
  await fromMenu(host, "People who have gone", /^Take back their presses: .Grub/);
  await eventually(() => shownRows(host), BOARD);
  await sees(host, "Nobody has been removed");
});

test("the menu of a spectator who has spoken offers either to mute or to unmute", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const host = await room.open();
  const spectator = await visit(server, `/w/${room.watch}`, { guest: await server.guest("Grub") });
  await spectator.getByRole("textbox", { name: /^Message/ }).fill("boo");
  await spectator.keyboard.press("Enter");
  for (const only of ["Mute for everyone", "Unmute for everyone"]) {
    await steady(host);
    await host.locator(".lines p", { hasText: "boo" }).getByRole("button").click();
    await eventually(() => host.getByRole("button", { name: /for everyone/ }).allTextContents(), [only]);
    await choose(host, only);
    await host.getByRole("dialog").waitFor({ state: "hidden" });
  }
});

test("a city's map is clear of the board, a reload keeps the district, and a call for help is sent or said not to be", async () => {
  const room = await makeRoom(server, CITY);
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host, viewport: SMALL_PHONE });
  const cursor = () => mainBoard(page).evaluate(({ cursor }) => [cursor.x, cursor.y].map((at) => at - (at % 5)));
  const arrived = () => page.getByText("You are in the district").first().waitFor({ state: "attached" });
  await arrived();
  assert.ok(!overlap(await page.locator(".minimap").boundingBox(), await mainBoard(page).boundingBox()));
  await click(page, "Free district");
  const [left, top] = await cursor();
  await page.reload();
  await arrived();
  assert.deepEqual(await cursor(), [left, top]);

  const friend = await seatAs(room, "Birch");
  const rows = friend.room().board.slice(top, top + 5);
  for (const [x, y] of solve(rows.map((row) => row.slice(left, left + 5)))) await friend.press(left + x, top + y);
  await page.getByText("This district is done. F").waitFor({ state: "attached" });
  await click(page, "Help!");
  await sees(page, "so no call was sent");

  await click(page, "Free district");
  await page.routeWebSocket(/\/ws\//, (socket) => socket.close());
  wire.sockets.at(-1).near.close();
  await page.locator(".connection").waitFor();
  await click(page, "Help!");
  await sees(page, "so that was not sent");
});

test("a result in German has German names, and one colour for each player", async () => {
  const room = await makeRoom(server, { board: BOARD }, "Copper Puffin");
  const page = await room.open({ locale: "de" });
  const leaver = await server.guest("Birch");
  const birch = await seat(server, room.id, leaver.token);
  await birch.press(0, 0);
  await birch.send({ t: "leave" });
  await server.api("DELETE", "/players/me", undefined, leaver.token);
  await (await seatAs(room, "Cedar")).press(2, 2);
  await eventually(() => shownRows(page), ["00000", "00000", "00000", "00001", "00011"]);
  await clearBoard(page);
  await page.locator(".credits li").nth(2).waitFor();
  await until(async () => !/Birch|Deleted player|Copper Puffin/.test(await page.locator("body").innerText()));
  const colours = (list) =>
    page
      .locator(`${list} li`)
      .evaluateAll((rows) =>
        rows.map((row) => [
          row.querySelector(".name").textContent,
          row.querySelector(".avatar").style.getPropertyValue("--seat"),
        ]),
      );
  const credits = new Map(await colours(".credits"));
  assert.equal(new Set(credits.values()).size, 3);
  for (const [name, colour] of await colours(".roster")) assert.equal(credits.get(name), colour, name);
});

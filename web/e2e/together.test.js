import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, goBack, startCluster, stopAll, until, visit } from "./harness.js";
import { click, mainBoard, playable, pointOf, press, sees, shownRows, solve } from "./play.js";
import { BOARD, choose, fromMenu, heading, makeRoom, marks, say, startFromHome } from "./rooms.js";
import { seat } from "./seats.js";

let one, two;
before(async () => {
  [one, two] = await startCluster();
});
afterEach(closePages);
after(stopAll);

async function about(page, name, ...steps) {
  await page.getByRole("region", { name: "Players" }).getByRole("button", { name }).click();
  await choose(page, ...steps);
}

const chatOf = (page) => page.getByRole("log", { name: "Messages" });

test("through two nodes, three clear a 12×12 board with cursors, chat, an undo, a hint and a removal", async () => {
  const room = await makeRoom(one, { width: 12, height: 12, par: 8 });
  const amber = await room.open();
  await say(amber, "I will take the top");
  const [birch, cedar] = [await room.join("Birch", {}, two), await room.join("Cedar", {}, two)];
  for (const page of [amber, birch, cedar]) await playable(page);
  await sees(cedar, "I will take the top");
  const start = await shownRows(amber);

  await until(async () => {
    await birch.mouse.move(...(await pointOf(birch, 3, 7)));
    const cursors = await marks(mainBoard(amber), "cursors");
    return cursors.some(({ label, x, y }) => label === "Birch" && Math.floor(x) === 3 && Math.floor(y) === 7);
  }, "Birch's cursor on the other node");
  await birch.mouse.click(...(await pointOf(birch, 5, 6)), { button: "right" });
  await amber.getByText(/Birch.* says: look at row 7, column 6/).waitFor({ state: "attached" });
  await click(birch, "🎉");
  await amber.getByText(/Birch.*: 🎉/).waitFor({ state: "attached" });

  await press(birch, 1, 1);
  await press(cedar, 8, 8);
  await press(cedar, 9, 3);
  await click(birch, "Undo");
  await eventually(async () => (await room.read()).players.map((player) => player.presses).sort(), [0, 2, 2]);
  await checkScreen(amber, "together");
  await about(amber, "Cedar", "Remove with their presses", "Remove");
  await heading(cedar, "You were removed");
  for (const page of [amber, birch]) await eventually(() => shownRows(page), start);

  await click(birch, "Hint");
  const [hint] = await until(
    async () => (await marks(mainBoard(birch), "hint")).length && marks(mainBoard(birch), "hint"),
  );
  await press(birch, hint.x, hint.y);
  const rest = solve(await shownRows(birch));
  assert.equal(rest.length, 7);
  for (const [index, cell] of rest.entries()) await press(index % 2 ? birch : amber, ...cell);
  for (const page of [amber, birch]) await sees(page, "A hint was taken.");
});

test("markup in names and chat stays text, and anyone can be muted", async () => {
  const name = "<img src=x onerror=a()>\u05d0\u05d1";
  const text = '<script>throw 1</script><b id="bold">hi</b>';
  const room = await makeRoom(one, { board: BOARD });
  const host = await room.open();
  const guest = await room.join(name, {}, two);
  await say(guest, text);
  await eventually(() => chatOf(host).locator("bdi").allTextContents(), [name, text]);
  assert.equal(await host.locator("main img, main script, #bold").count(), 0);

  await about(host, name);
  await checkScreen(host, "person");
  await choose(host, "Mute for me");
  await host.reload();
  await eventually(() => chatOf(host).locator("bdi").allTextContents(), [name, "(muted)"]);
  await about(host, name, "Mute for everyone");
  await guest.getByText("muted", { exact: true }).waitFor();
  await say(guest, "let me speak");
  await sees(guest, "The host has muted you.");
  await eventually(() => guest.getByRole("textbox").inputValue(), "let me speak");

  await press(guest, 1, 1);
  await eventually(() => shownRows(host), await shownRows(guest));
  await about(host, name, "Take back their presses", "Take back");
  await eventually(() => shownRows(guest), BOARD);
  await fromMenu(host, "Lock the room");
  await sees(guest, "Locked");
  await heading(await room.join("Late"), "This room is locked");
});

test("a crowd's list shows the most active, and the host can find and remove anyone else", async () => {
  const room = await makeRoom(one, { width: 40, height: 40, par: 90, seats: 1000 });
  const host = await room.open();
  await playable(host);
  const members = await Promise.all(
    Array.from({ length: 20 }, async (_, i) => seat(two, room.id, (await two.guest(`Member ${i}`)).token)),
  );
  for (const x of [1, 2]) await members[7].press(x, 1);
  const list = host.getByRole("region", { name: "Players" });
  await heading(list, "21 players");
  await eventually(() => list.locator("h3:text('Most active') + ul bdi").first().textContent(), "Member 7");
  await checkScreen(host, "crowd");

  await click(host, "Find a player");
  await host.getByRole("searchbox", { name: "Name" }).fill("BER 19");
  await eventually(() => host.getByRole("dialog").locator("bdi").allTextContents(), ["Member 19"]);
  await checkScreen(host, "find-player");
  await choose(host, /Member 19/, "Remove", "Remove");
  await eventually(async () => (await room.read()).players.some(({ name }) => name === "Member 19"), false);
  await eventually(() => host.getByRole("dialog").count(), 0);
});

test("a room's link can be kept off the screen, through a reload and into the next room", async () => {
  const room = await makeRoom(one, { board: BOARD });
  const page = await room.open();
  await click(page, "Invite");
  await page.getByLabel(/Keep links off the screen/).check();
  const exposed = async () => {
    const all = page.url() + (await page.locator("body").innerHTML());
    return all.includes(room.id) || all.includes(room.watch);
  };
  assert.equal(await exposed(), false);
  await page.reload();
  await playable(page);
  assert.deepEqual([await shownRows(page), await exposed()], [BOARD, false]);

  const addresses = [];
  page.on("framenavigated", (frame) => addresses.push(new URL(frame.url()).pathname));
  await page.goto("/");
  await startFromHome(page);
  await heading(page, "Together 5×5 Cross");
  assert.deepEqual(new Set(addresses), new Set(["/", "/r/hidden"]));
  await goBack(page);
  await heading(page, "Turn off every light.");

  await heading(await visit(two, `/r/${room.watch}`), "You cannot join this room");
});

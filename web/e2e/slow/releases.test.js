// A page that meets a later release. The server is real, and a relay renames one value in what it sends.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, newPage, startServer, stopAll, until, visit } from "../harness.js";
import { click, mainBoard, playable, sees } from "../play.js";
import { BOARD, chooseWay, fromMenu, heading, makeRoom, wiredPage } from "../rooms.js";
import { seatPlayers } from "../seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const LATER = { rule: ['"rule":"cross"', '"rule":"spiral"'], mode: ['"mode":"coop"', '"mode":"relay"'] };

/** A page that reads `relay.change`, a pair of texts, as a replacement in all that the server says. */
async function pageWith(change, options) {
  const page = await newPage(server, options);
  const relay = { change };
  const changed = (text) => (relay.change ? text.replaceAll(...relay.change) : text);
  await page.route(/\/rooms\/\w+\/stream$/, (route) => route.abort());
  await page.routeWebSocket(/\/ws\//, (near) => {
    const far = near.connectToServer();
    far.onMessage((message) => near.send(changed(message)));
    relay.socket = near;
  });
  await page.route(/\/api\/v1\/(replays|rooms\?|daily)/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: changed(await response.text()) });
  });
  return { page, relay };
}

async function asksForReload(page) {
  await heading(page, "This game needs a newer page");
  assert.equal(await page.locator("lights-board").count(), 0);
}

for (const [what, change] of Object.entries(LATER)) {
  test(`no page shows a board of an unknown ${what}, and a reload goes on`, async () => {
    const finished = await seatPlayers([server], { board: BOARD }, "Birch");
    for (const at of [0, 2, 4]) await finished.players[0].press(at, at);
    const replay = await finished.players[0].replay();
    const room = await makeRoom(server, { board: BOARD, public: true });
    await playable(await room.open());
    await until(async () => (await server.api("GET", "/rooms")).rooms.some(({ online }) => online));

    const { page, relay } = await pageWith(change, { guest: room.host });
    for (const path of [
      `/w/${room.watch}`,
      `/overlay/${room.watch}`,
      "/live",
      `/replay/${replay}`,
      `/ghost/${replay}`,
      room.path,
    ]) {
      await page.goto(path);
      await asksForReload(page);
      if (what === "rule" && /^\/(overlay|r)\//.test(path)) await checkScreen(page, `outdated-${path.split("/")[1]}`);
    }
    relay.change = undefined;
    await click(page, "Reload");
    await playable(page);

    relay.change = change;
    await page.goto("/");
    await sees(page, what === "rule" ? "Together · 5×5 spiral" : "relay · 5×5 Cross");
  });
}

test("a room whose rule becomes an unknown one stops showing its board", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const { page, relay } = await pageWith(undefined, { guest: room.host });
  await page.goto(room.path);
  await playable(page);
  relay.change = LATER.rule;
  await fromMenu(page, "Restart this board", "Restart");
  await asksForReload(page);
});

test("a board link with an unknown rule is not called broken, and a saved one does not break the menu", async () => {
  const page = await visit(server, "/b/spiral-3x3-XQA", { saved: { menu: { rule: "spiral" } } });
  await asksForReload(page);
  await page.goto("/");
  await chooseWay(page, "Together");
  await page.getByRole("radio", { name: "Cross", checked: true }).waitFor({ state: "attached" });
});

test("the server's upgrade_needed asks for a reload, on a socket and over HTTP", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const error = { code: "upgrade_needed", message: "this room needs format 3" };
  const { page, relay } = await pageWith(undefined, { guest: room.host });
  await page.goto(room.path);
  await playable(page);
  relay.socket.send(JSON.stringify({ t: "error", ...error }));
  await relay.socket.close({ code: 4400, reason: error.code });
  await asksForReload(page);
  await page.route("**/api/v1/replays/*", (route) => route.fulfill({ status: 409, json: { error } }));
  await page.goto("/replay/later");
  await asksForReload(page);
});

test("a page is told of a freed seat by left, and follows it as it would a state", async () => {
  const room = await makeRoom(server, { board: BOARD }, "Birch");
  const { page, wire } = await wiredPage(server, room.path, { guest: room.host });
  await playable(page);
  const amber = await room.join("Amber");
  await playable(amber);
  const cursors = () => mainBoard(page).evaluate((board) => board.marks("cursors").length);
  await until(async () => {
    await mainBoard(amber).hover({ position: { x: 20 + 40 * Math.random(), y: 40 } });
    return cursors();
  });

  const { heard } = wire.sockets[0];
  heard.length = 0;
  await fromMenu(amber, "Leave the room", "Leave");
  await eventually(() => page.locator(".roster .badge").allTextContents(), ["you", "host"]);
  await heading(page, "1 player");
  await eventually(cursors, 0);
  assert.deepEqual(
    heard.filter((type) => type === "left" || type === "state"),
    ["left"],
  );
  await click(amber, "Rejoin");
  await page
    .locator("[data-announcer]")
    .getByText(/Amber.* is here/)
    .waitFor({ state: "attached" });
});

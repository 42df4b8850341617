import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, newPage, PHONE, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, pointOf, press, sees, shownRows, solve, unfold } from "./play.js";
import {
  BOARD,
  choose,
  chooseWay,
  figure,
  fromMenu,
  heading,
  makeRoom,
  marks,
  startFromHome,
  wiredPage,
} from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

test("one click on the front page gives a board, under a name that can be changed", async () => {
  const listed = await makeRoom(server, { public: true, width: 7, height: 4 }, "Birch");
  await playable(await listed.open());
  const page = await visit(server, "/");
  await until(async () => (await server.api("GET", "/rooms")).rooms.length, "the room to be listed");
  await page.reload();
  await sees(page, "Together · 7×4 Cross");
  assert.equal(await page.evaluate(() => localStorage.length), 0, "a visitor has no identity yet");
  await checkScreen(page, "home");

  await startFromHome(page);
  await page.waitForURL(/\/r\//);
  await playable(page);
  await page.getByTitle("Change your name").click();
  await page.getByLabel("Name", { exact: true }).fill("Cedar");
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "Players" }).getByText("Cedar").waitFor();
  await fromMenu(page, "How to play");
  await checkScreen(page, "help");
});

test("two browsers clear a board together under each rule", async () => {
  const host = await visit(server, "/");
  await chooseWay(host, "Together");
  await checkScreen(host, "menu");
  await host.getByLabel("Width").fill("6");
  await host.getByLabel("Height").fill("4");
  await host.getByText("More options").click();
  await host.getByRole("spinbutton", { name: "Par" }).fill("4");
  await click(host, "Start");
  await click(host, "Invite");
  await until(() => host.getByAltText(/QR code/).evaluate((image) => image.naturalWidth > 0), "the QR code");
  await checkScreen(host, "invite");
  const friend = await visit(server, await host.getByRole("textbox", { name: "Link to play" }).inputValue());
  await host.keyboard.press("Escape");

  for (const [rule, name] of Object.entries({ cross: "Cross", rect: "Rectangle", torus: "Torus" })) {
    if (rule !== "cross") {
      await unfold(host);
      await click(host, "Change the game");
      await host.getByRole("radio", { name }).check();
      await choose(host, "Apply");
      await sees(friend, "The host has changed the game.");
    }
    const pages = [host, friend];
    for (const page of pages) await heading(page, `Together 6×4 ${name}`);
    for (const page of pages) await playable(page);
    const solution = solve(await shownRows(host), rule);
    assert.equal(solution.length, 4);
    for (const [index, cell] of solution.entries()) await press(pages[index % 2], ...cell);
    for (const page of pages) {
      await heading(page, "Lights out!");
      await sees(page, "A perfect round.");
      assert.equal(await page.getByText("2 of 2 presses helped").count(), 2);
    }
  }
  await unfold(host);
  await host.getByRole("link", { name: "Replay" }).waitFor();
  await checkScreen(host, "win");
  await click(friend, "Next round");
  await playable(friend);
  await sees(host, "The next round has begun.");
  await sees(host, "A perfect round.");
  await click(host, "Next round");
  await playable(host);
});

test("a board is played by keyboard alone, and told to a screen reader", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await room.open();
  await playable(page);
  const focused = () =>
    page.evaluate(
      () => document.getElementById(document.activeElement.getAttribute("aria-activedescendant"))?.ariaLabel,
    );
  const spoken = (text) => page.locator("[data-announcer]").getByText(text).last().waitFor({ state: "attached" });
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };

  await eventually(focused, "Lit, row 1, column 1");
  await type("Space");
  await eventually(focused, "Dark, row 1, column 1");
  await spoken("Now off: itself; right; down. 8 lights on.");
  await type("a");
  await spoken("5 wide and 5 high, 8 lights on. Row 2: lit in column 3. Row 3: lit in column 2, 3, 4. Row 4:");
  assert.match(
    await page.locator(`#${await page.getByRole("grid").getAttribute("aria-describedby")}`).textContent(),
    /A reads all/,
  );
  await type("n");
  await eventually(focused, "Lit, row 2, column 3");
  await type("ArrowDown r");
  await spoken("Row 3: lit in column 2, 3, 4.");
  await type("End Enter u");
  await spoken("You pressed row 3, column 5.");
  await type("ArrowLeft ArrowLeft Enter h");
  await sees(page, "Press row 5, column 5. 1 press to go.");

  await page.reload();
  await sees(page, "Assisted");
  await playable(page);
  await type("PageDown End Space");
  await spoken("Lights out!");
  await eventually(() => page.evaluate(() => document.activeElement.textContent), "Lights out!");
  await sees(page, "2 presses over par. A hint was taken.");
});

test("lit and dark differ in lightness, and a hover previews the press", async () => {
  const page = await (await makeRoom(server, { board: BOARD })).open();
  await playable(page);
  const pixel = (layer, x, y) =>
    mainBoard(page).evaluate(
      (board, [layer, x, y]) => {
        const at = board.view.toElement({ x: x + 0.5, y: y + 0.5 });
        return [...board.querySelectorAll("canvas")[layer].getContext("2d").getImageData(at.x, at.y, 1, 1).data];
      },
      [layer, x, y],
    );
  const lightness = ([r, g, b]) => 0.21 * r + 0.72 * g + 0.07 * b;
  await until(async () => lightness(await pixel(0, 0, 0)) > 3 * lightness(await pixel(0, 4, 0)));
  await page.mouse.move(...(await pointOf(page, 4, 0)));
  const tinted = async (x, y) => (await pixel(1, x, y))[3] > 0;
  await eventually(
    () => Promise.all([tinted(4, 0), tinted(3, 0), tinted(4, 1), tinted(3, 1)]),
    [true, true, true, false],
  );
});

test("on a touch screen a tap is one press, and a drag or a pinch is none", async () => {
  const room = await makeRoom(server, { width: 256, height: 256, par: 9000, rule: "cross" });
  const page = await room.open({ viewport: PHONE, hasTouch: true, isMobile: true });
  await playable(page);
  await page.getByRole("button", { name: "Zoom in" }).waitFor();
  const touch = await page.context().newCDPSession(page);
  const gesture = async (...frames) => {
    for (const [index, fingers] of frames.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await touch.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const view = () => mainBoard(page).evaluate(({ view }) => ({ left: view.left, cell: view.cell }));

  const start = await view();
  await gesture([[200, 400]], [[160, 400]], [[100, 400]]);
  await until(async () => (await view()).left < start.left - 50, "the drag to pan");
  const fingers = (gap) => [180 - gap, 180 + gap].map((x) => [x, 400]);
  await gesture(fingers(40), fingers(55), fingers(70));
  await until(async () => (await view()).cell > start.cell * 1.3, "the pinch to zoom");
  await click(page, "Show the whole board");
  await page.touchscreen.tap(180, 400);
  await until(async () => (await view()).cell === start.cell, "a tap on tiny lights to zoom in");

  await page.touchscreen.tap(150, 380);
  await eventually(() => figure(page, "presses"), "1");
  await eventually(async () => (await room.read()).board, await shownRows(page));
  assert.equal((await room.read()).players[0].presses, 1);
  await checkScreen(page, "large");
});

test("presses that cross on the wire never flicker, and a collision is taken back with its reason", async () => {
  const room = await makeRoom(server, { board: ["11111", "11111", "11111", "11111", "11111"] });
  const first = await room.open();
  await playable(first);
  const { page, wire } = await wiredPage(server, room.path);
  await playable(page);
  await mainBoard(page).evaluate((board) => {
    window.corner = [board.grid.isLit(0, 0)];
    board.addEventListener(
      "draw",
      () => corner.at(-1) === board.grid.isLit(0, 0) || corner.push(board.grid.isLit(0, 0)),
    );
  });

  wire.up = false;
  await press(page, 0, 0);
  assert.deepEqual((await shownRows(page)).slice(0, 2), ["00111", "01111"], "the press shows before any answer");
  await until(async () => (await marks(mainBoard(page), "pending")).length === 1, "the press to show as pending");
  await press(first, 4, 4);
  const both = ["00111", "01111", "11111", "11110", "11100"];
  await eventually(() => shownRows(page), both);
  wire.flush();
  await eventually(() => shownRows(first), both);

  await eventually(() => marks(mainBoard(page), "pending"), []);
  const [one, other] = [await pointOf(first, 0, 0), await pointOf(page, 0, 0)];
  wire.up = wire.down = false;
  await page.mouse.click(...other);
  // The relay itself lets the held press go, so that it meets the other within the server's two seconds.
  wire.flushOn = /"t":"delta"/;
  await first.mouse.click(...one);
  await sees(page, /teammate has just pressed/);
  assert.deepEqual(await shownRows(page), (await room.read()).board);
  assert.deepEqual(await page.evaluate(() => corner), [true, false, true], "the corner changed once for each press");
});

test("a stray click on restart or leave loses nothing", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await room.open();
  await playable(page);
  await press(page, 0, 0);
  await click(page, "Room menu");
  await checkScreen(page, "room-menu");
  await choose(page, "Restart this board");
  await page.keyboard.press("Enter");
  await fromMenu(page, "Leave the room", "Cancel");
  await press(page, 2, 2);
  await eventually(async () => (await room.read()).players[0]?.presses, 2);

  await fromMenu(page, "Restart this board", "Restart");
  await eventually(() => shownRows(page), BOARD);
  await fromMenu(page, "Leave the room", "Leave");
  await heading(page, "You have left the room");
  assert.deepEqual((await room.read()).players, []);
});

test("a full room offers to be watched, and a missing one says so", async () => {
  const room = await makeRoom(server, { board: BOARD, seats: 1 });
  const host = await room.open();
  await playable(host);
  const late = await room.join("Birch");
  await heading(late, "This room is full");
  await checkScreen(late, "full");
  await click(late, "Watch");
  await late.waitForURL(`**/w/${room.watch}`);
  await sees(late, "Watching");
  await press(late, 1, 1);
  // A first spectator brings out the host's side panel, which moves the board.
  await sees(host, "1 watching");
  await clearBoard(host);
  await sees(late, "A perfect round.");
  await late.goto("/r/nosuchroom");
  await heading(late, "This room is gone");
});

test("a first load is under 100 KB, and asks no other host", async (t) => {
  const room = await makeRoom(server, {});
  for (const path of ["/", room.path]) {
    const page = await newPage(server);
    const requests = [];
    page.on("request", (request) => requests.push(request));
    await page.goto(path);
    await playable(page);
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
    t.diagnostic(`${path.slice(0, 3)} takes ${bytes} bytes in ${requests.length} requests, headers included`);
    assert.ok(bytes > 10_000 && bytes < 100_000, `${path} takes ${bytes} bytes`);
    assert.deepEqual(new Set(requests.map((request) => new URL(request.url()).origin)), new Set([server.url]));
  }
});

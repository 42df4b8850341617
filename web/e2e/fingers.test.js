// What a finger, a mouse or a key does in a hurry.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, before, test } from "node:test";
import { parFor } from "../client/game/difficulty.js";
import { binary, closePages, eventually, PHONE, SIDEWAYS, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, pointOf, press, sees, shownRows, solve, steady } from "./play.js";
import { BOARD, figure, fromMenu, heading, isInView, makeRoom, marks, say, startRace } from "./rooms.js";
import { seat } from "./seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const TOUCH = { viewport: PHONE, hasTouch: true, isMobile: true };
const RACE = { mode: "race", board: BOARD, countdown_ms: 0 };
const rivalIn = async (room) => seat(server, room.id, (await server.guest("Birch")).token);

/** Returns a function that plays frames of fingers, each a list of points. */
async function fingersOn(page) {
  const touch = await page.context().newCDPSession(page);
  return async (...frames) => {
    for (const [index, fingers] of frames.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await touch.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
}

test("a tap may slide within its light, and other gestures press nothing", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await room.open(TOUCH);
  await playable(page);
  const gesture = await fingersOn(page);
  const [x, y] = await pointOf(page, 1, 3);
  const slide = (by) => [0, 0.5, 1].map((share) => [[x, y - share * by]]);
  await gesture(...slide(25));
  await eventually(() => figure(page, "presses"), "1");
  await gesture(...slide(150));
  assert.equal(await page.evaluate(() => scrollY), 0);
  for (const key of ["Control", "Meta", "Alt"]) {
    await page.keyboard.down(key);
    await page.mouse.click(x, y);
    await page.keyboard.up(key);
  }
  await gesture(
    ...[0, 7, 14].map((gap) => [
      [x - gap, y],
      [x + 130 + gap, y],
    ]),
  );
  await say(page, "done");
  await page.getByRole("log", { name: "Messages" }).getByText("done", { exact: true }).waitFor();
  assert.equal((await room.read()).players[0].presses, 1);
});

test("a second tap presses no light, and a tap meant for the board does not ask for a rematch", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const page = await room.open();
  await clearBoard(page);
  await heading(page, "Lights out!");
  // The second tap comes from the page's own frame loop, as soon as there is a board under it.
  const target = page.evaluate(async () => {
    const board = document.querySelector("lights-board:has([role=grid])");
    while (!board.checkVisibility()) await new Promise(requestAnimationFrame);
    const { x, y, width, height } = board.getBoundingClientRect();
    return board.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  await click(page, "Next round");
  assert.equal(await target, false);

  const race = await makeRoom(server, RACE);
  const [loser, rival] = [await race.open(), await rivalIn(race)];
  await rival.send({ t: "ready" });
  await startRace(loser);
  const hit = loser.evaluate(async () => {
    const button = document.querySelector(".result .button.large");
    while (!button.checkVisibility()) await new Promise(requestAnimationFrame);
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  await press(loser, 1, 3);
  await eventually(async () => (await race.read()).players[0].presses, 1);
  for (const x of [0, 2, 4]) await rival.press(x, x);
  assert.equal(await hit, false);

  const left = await (await race.read()).players[0].board;
  await click(loser, "Finish your board");
  await playable(loser);
  assert.deepEqual(await shownRows(loser), left);
  for (let step = 0; step < 4; step++) {
    await loser.keyboard.press("h");
    const [{ x, y }] = await until(
      async () => (await marks(mainBoard(loser), "hint")).length && marks(mainBoard(loser), "hint"),
    );
    await press(loser, x, y);
  }
  await sees(loser, "Lights out in 4 presses!");
  assert.deepEqual(
    (await race.read()).results.map(({ presses }) => presses),
    [3, 1],
  );
});

test("the board stays where it is when a spectator comes, a hint is taken, or help is offered", async () => {
  for (const options of [{ scrollbars: true }, TOUCH]) {
    const room = await makeRoom(server, { board: BOARD, seats: 1 });
    const page = await room.open(options);
    await playable(page);
    const place = await mainBoard(page).boundingBox();
    await visit(server, `/w/${room.watch}`);
    await click(page, "Hint");
    for (let i = 0; i < 6; i++) await press(page, 4, 0);
    for (const text of ["1 watching", "Assisted", "Stuck?"]) await sees(page, text);
    assert.deepEqual(await mainBoard(page).boundingBox(), place);
  }
});

test("a race starts with all of it in view, after typing and on a short screen, and chat leaves the clock free", async () => {
  const room = await makeRoom(server, { ...RACE, best_of: 3 });
  const [page, rival] = [await room.open(TOUCH), await rivalIn(room)];
  await click(page, "Ready");
  await say(page, "good luck");
  await page.keyboard.type("you will nee");
  await rival.send({ t: "ready" });
  await playable(page);
  assert.equal(await page.getByRole("textbox").inputValue(), "you will nee");
  for (const text of ["one", "two", "three"]) await rival.send({ t: "chat", text });
  const [bubble, clock] = await Promise.all(
    [".bubbles p:has-text('three')", ".figures-bar"].map((each) => page.locator(each).first().boundingBox()),
  );
  assert.ok(bubble.y + bubble.height <= clock.y);
  // The last is a desktop at 200% zoom.
  for (const size of [PHONE, SIDEWAYS, { width: 640, height: 400 }]) {
    await page.setViewportSize(size);
    const parts = [
      mainBoard(page),
      page.locator("[data-figure=time]"),
      page.locator(".rivals .copy"),
      page.getByRole("button", { name: "Undo" }),
    ];
    await eventually(() => Promise.all(parts.map(isInView)), [true, true, true, true]);
    assert.ok((await mainBoard(page).boundingBox()).height > 300);
  }
});

test("boards of up to 20 a side open whole on a phone", async () => {
  for (const side of [13, 16, 20]) {
    const page = await (await makeRoom(server, { width: side, height: side })).open(TOUCH);
    await playable(page);
    assert.equal(await mainBoard(page).evaluate(({ view }) => view.zoomedIn), false, `${side}`);
  }
});

test("a press ends the preview, U works on a Russian layout, and a scrollbar leaves its dialog open", async () => {
  const page = await (await makeRoom(server, { board: BOARD })).open({ scrollbars: true });
  await playable(page);
  const previewed = () =>
    mainBoard(page).evaluate(({ children: [, canvas] }) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  await page.mouse.move(...(await pointOf(page, 1, 3)));
  await eventually(previewed, true);
  await press(page, 1, 3);
  await eventually(previewed, false);
  await page.getByRole("grid").dispatchEvent("keydown", { key: "г", code: "KeyU" });
  await eventually(() => shownRows(page), BOARD);

  await page.setViewportSize(SIDEWAYS);
  await fromMenu(page, "How to play");
  await steady(page);
  const dialog = page.getByRole("dialog");
  const { x, y, width } = await dialog.boundingBox();
  assert.ok(await dialog.evaluate((element) => element.offsetWidth - element.clientWidth > 8), "it has a scrollbar");
  await page.mouse.click(x + width - 7, y + 200);
  assert.ok(await dialog.evaluate((element) => element.open));
  await page.mouse.click(5, 100);
  await dialog.waitFor({ state: "detached" });
});

test("Easy is below the usual par and Hard above it, wherever they are offered", () => {
  const generated = (rule, width, height, ...flags) => {
    const args = ["generate", "--rule", rule, "--width", width, "--height", height, "--seed", 1, ...flags];
    return solve(execFileSync(binary(), args, { encoding: "utf8" }).trim().split("\n"), rule).length;
  };
  for (const rule of ["cross", "rect", "torus", "diagonal"]) {
    for (const [width, height] of [
      [1, 2],
      [2, 2],
      [3, 3],
      [3, 4],
      [3, 5],
      [3, 6],
      [4, 4],
      [5, 5],
      [6, 6],
    ]) {
      if (rule === "torus" && width < 3) continue;
      const [easy, hard] = ["easy", "hard"].map((level) => parFor(level, rule, width, height));
      const usual = generated(rule, width, height);
      if (easy) assert.ok(generated(rule, width, height, "--par", easy) < usual);
      if (hard) assert.ok(generated(rule, width, height, "--par", hard) > usual);
      else if (rule !== "diagonal")
        assert.throws(() =>
          execFileSync(
            binary(),
            ["generate", "--rule", rule, "--width", width, "--height", height, "--par", usual + 1],
            { stdio: "ignore" },
          ),
        );
    }
  }
});

test("at a keyboard, a line that is being typed as a race starts is ended first", async () => {
  const room = await makeRoom(server, RACE);
  const [page, rival] = [await room.open(), await rivalIn(room)];
  await click(page, "Ready");
  await page.getByRole("textbox").fill("may the");
  await rival.send({ t: "ready" });
  await playable(page);
  await page.keyboard.type(" best win\n");
  await sees(page, "may the best win");
  assert.deepEqual(await shownRows(page), BOARD);
  await page.keyboard.press("Space");
  await eventually(() => figure(page, "presses"), "1");
});

test("a long touch is a press wherever there is nobody to point for", async () => {
  const alone = await makeRoom(server, { board: BOARD, seats: 1 });
  for (const page of [await visit(server, "/levels/2", TOUCH), await alone.open(TOUCH)]) {
    await playable(page);
    const [before, [x, y]] = [await shownRows(page), await pointOf(page, 0, 0)];
    const touch = await page.context().newCDPSession(page);
    await page.clock.install();
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await page.clock.runFor(700);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(async () => (await shownRows(page))[0] !== before[0], "the press");
  }
});

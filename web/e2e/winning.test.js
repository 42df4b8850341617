// A newcomer's first boards, and what a win gives.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkScreen, closePages, eventually, startServer, stopAll, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, press, sees } from "./play.js";
import { BOARD, figure, heading, makeRoom, startFromHome } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

test("a newcomer is told the rule, sees the win out, gets stars and a best, and climbs only after a good win", async () => {
  const page = await visit(server, "/", { reducedMotion: "no-preference" });
  await startFromHome(page);
  await sees(page, "Par is the fewest presses");
  await playable(page);
  await press(page, 0, 0);
  await press(page, 0, 0);
  // A quicker clear than a person's sets no best.
  await sleep(1500);
  const glowed = mainBoard(page).evaluate(async (board) => {
    while (board.grid.litCount() > 0) await new Promise(requestAnimationFrame);
    const canvas = board.children[1];
    // Only the ceremony draws amber over the lights.
    const isAmber = (red, i, data) => i % 4 === 0 && red > 240 && data[i + 1] > 200 && data[i + 2] < 110;
    while (board.checkVisibility()) {
      if (
        canvas
          .getContext("2d")
          .getImageData(0, Math.floor(canvas.height / 2), canvas.width, 1)
          .data.some(isAmber)
      )
        return true;
      await new Promise(requestAnimationFrame);
    }
    return false;
  });
  await clearBoard(page);
  assert.ok(await glowed);
  await page.getByRole("img", { name: "2 of 3 stars" }).waitFor();
  await sees(page, "A new best time for 5×5 Cross, par 7!");
  await sees(page, "The next board is harder: 5×5, par 8.");
  await checkScreen(page, "won-alone");

  await click(page, "Next round");
  await eventually(() => figure(page, "par"), "8");
  assert.equal(await page.getByText("Par is the fewest presses").count(), 0);
  await click(page, "Hint");
  await sees(page, "Assisted");
  await clearBoard(page);
  await click(page, "Next round");
  await sees(page, "Round 3");
  assert.equal(await figure(page, "par"), "8");
});

test("the busiest presser is not the hero", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const [amber, birch] = [await room.open(), await room.join("Birch")];
  await playable(amber);
  for (let times = 0; times < 6; times++) await press(amber, 1, 3);
  await eventually(() => figure(birch, "presses"), "6");
  await clearBoard(birch);
  await heading(amber, "Lights out!");
  assert.deepEqual(await amber.locator(".credits li").allTextContents(), [
    "Birch3 of 3 presses helped",
    "Amber0 of 6 presses helped",
  ]);
});

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, PHONE, startServer, stopAll, visit } from "./harness.js";
import { click, mainBoard, playable, pointOf, sees, shownRows } from "./play.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

/** The cell that the coach names, read as a screen reader would. */
async function advised(page) {
  const hint = page.getByRole("button", { name: "Show me" });
  if (await hint.isVisible()) await hint.tap();
  const [, row, column] = /(?:row (\d), )?column (\d)/.exec(await page.getByRole("status").textContent());
  return [column - 1, (row ?? 1) - 1];
}

test("a learner on a phone follows the coach through every lesson, and goes on to play", async () => {
  const page = await visit(server, "/learn", { viewport: PHONE, hasTouch: true });
  for (let lesson = 1; lesson <= 7; lesson++) {
    await page.locator(`[aria-current=step][href="#${lesson}"]`).waitFor();
    await playable(page);
    if (lesson === 1 || lesson === 4) await checkScreen(page, `learn-${lesson}`);
    while ((await shownRows(page)).join().includes("1")) {
      await page.touchscreen.tap(...(await pointOf(page, ...(await advised(page)))));
    }
    await sees(page, "Lights out!");
    if (lesson < 7) await page.getByRole("link", { name: "Next lesson" }).tap();
  }
  await checkScreen(page, "learn-done");
  await page.getByRole("link", { name: "On to the levels" }).tap();
  await page.waitForURL("**/levels/1");
});

test("a lesson can be failed, begun again and finished by keyboard", async () => {
  const page = await visit(server, "/learn#7");
  await playable(page);
  const dealt = await shownRows(page);
  await mainBoard(page).getByRole("grid").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, "1 press so far");
  await click(page, "Start over");
  assert.deepEqual(await shownRows(page), dealt);
  await mainBoard(page).getByRole("grid").focus();
  for (const key of ["Home", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: "Level 1" }).waitFor();
});

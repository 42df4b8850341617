// Playing the levels, and reading their stars.
import { LEVELS } from "../client/levels/levels.js";
import { click, playable, press, steady } from "./play.js";

/** Makes a level's own presses, on the page that shows it. */
export async function winLevel(page, number) {
  const { board, solution } = LEVELS[number - 1];
  await page.waitForURL(`**/levels/${number}`);
  await playable(page);
  for (const cell of solution) await press(page, cell % board[0].length, Math.floor(cell / board[0].length));
  await page.locator(".won").waitFor();
}

export async function follow(page, name) {
  const link = page.getByRole("link", { name });
  await link.waitFor();
  await steady(page);
  await link.click();
}

/** The stars of the first three levels, as their list shows them. */
export const listedStars = (page) =>
  page
    .locator(".chapter li")
    .evaluateAll((tiles) => tiles.slice(0, 3).map((tile) => tile.querySelectorAll(".earned").length));

export const guestOf = (page) => page.evaluate(() => JSON.parse(localStorage.lightsout ?? "{}").guest);

/** The stars that the server has for the page's guest. */
export async function storedStars(server, page) {
  const guest = await guestOf(page);
  return guest && (await server.api("GET", "/players/me/stars", undefined, guest.token)).stars;
}

/** Makes the page's browser the given guest's, by a code. */
export async function becomeGuest(server, page, { id, token }) {
  const { code } = await server.api("POST", "/players/me/transfer", {}, token);
  await page.goto("/me");
  await click(page, "Enter a code");
  await page.getByLabel("Code", { exact: true }).fill(code);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  await page.waitForFunction((id) => JSON.parse(localStorage.lightsout).guest.id === id, id);
}

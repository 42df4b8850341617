// Playing on a page as a person does, with real pointer events.
import { execFileSync } from "node:child_process";
import { binary } from "./harness.js";

/** The board that can be pressed. */
export const mainBoard = (page) => page.locator("lights-board:has([role=grid])").last();

/** The rows that a board shows. */
export const rowsOf = (board) => board.evaluate((element) => element.grid.rows());

export const shownRows = (page) => rowsOf(mainBoard(page));

/** Waits until the page's board takes presses, through any load of the page on the way. */
export const playable = (page) =>
  page.waitForFunction(
    () => {
      const board = [...document.querySelectorAll("lights-board:has([role=grid])")].at(-1);
      return board?.checkVisibility() && !board.locked && board.view.width > 0 && !board.closest(".shielded, .glimpse");
    },
    undefined,
    { polling: 20 },
  );

/** Waits until all that has just appeared takes taps. */
export const steady = (page) =>
  page.waitForFunction(() => !document.querySelector(".shielded, .glimpse, dialog:not([open])"), undefined, {
    polling: 20,
  });

/** Where a cell's middle is on the page, once it is in view. */
export function pointOf(page, x, y) {
  return mainBoard(page).evaluate(
    (board, cell) => {
      board.scrollIntoView({ block: "nearest" });
      board.moveView((view) => view.reveal(cell));
      const [box, at] = [board.getBoundingClientRect(), board.view.toElement({ x: cell.x + 0.5, y: cell.y + 0.5 })];
      return [box.left + at.x, box.top + at.y];
    },
    { x, y },
  );
}

export async function press(page, x, y) {
  await steady(page);
  const [left, top] = await pointOf(page, x, y);
  // A frame has no mouse of its own.
  if (page.mouse) await page.mouse.click(left, top);
  else await page.locator("html").click({ position: { x: left, y: top + (await page.evaluate(() => scrollY)) } });
}

/** A shortest solution, as [x, y] pairs, from the command line's solver. */
export function solve(rows, circuit = "cross") {
  const input = JSON.stringify({ board: rows, ...(typeof circuit === "string" ? { rule: circuit } : circuit) });
  return JSON.parse(execFileSync(binary(), ["solve", "--json"], { input })).presses;
}

/** Clears the page's board, by the rule that the page shows. */
export async function clearBoard(page) {
  await playable(page);
  const circuit = await mainBoard(page).evaluate((board) => board.circuit);
  for (const [x, y] of solve(await shownRows(page), circuit)) await press(page, x, y);
}

export async function click(page, name) {
  const button = page.getByRole("button", { name, exact: typeof name === "string" });
  // Playwright would wait too, but in long steps.
  await button.waitFor();
  await steady(page);
  await button.click();
}

/** Waits until the text is on the screen. */
export const sees = (page, text) => shows(page, page.getByText(text).filter({ visible: true }).first());

/** A room's page can show things before the server knows of its player, so this waits for that too. */
export async function shows(page, locator) {
  await locator.waitFor();
  await page.locator("main.glimpse").waitFor({ state: "detached" });
}

/** Opens what waits behind a disclosure: the front page's other ways to play, or what else a result offers. */
export async function unfold(page) {
  const details = page.locator("details.more").filter({ visible: true });
  await details.waitFor();
  await steady(page);
  if (!(await details.evaluate(({ open }) => open))) await details.locator("summary").click();
}

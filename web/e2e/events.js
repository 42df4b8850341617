// Taking part in an event.
import { PHONE, visit } from "./harness.js";
import { choose } from "./rooms.js";

/** What clears `BOARD`. */
export const SOLUTION = [
  [0, 0],
  [2, 2],
  [4, 4],
];

/** Comes to an event on a phone, by its code. */
export async function arrive(node, code, name) {
  const page = await visit(node, "/", { viewport: PHONE });
  await page.getByLabel("The code").fill(code);
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await choose(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  return page;
}

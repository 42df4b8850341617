import { ApiError, messageOf, UPGRADE_NEEDED } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { button } from "./ui/controls.js";
import { header } from "./ui/header.js";
import { mountNotices } from "./ui/notices.js";
import { showOutdated, showProblem } from "./ui/problem.js";

/**
 * What a module under pages/ exports by default. The server's route table chooses the module, and links
 * are ordinary page loads, so a page has nothing to clean up.
 * @callback Page
 * @param {HTMLElement} main the element to fill
 * @param {string} param the path's second segment, such as a room's id, or ""
 * @returns {void | Promise<void>}
 */

/** @param {Page} page */
export async function start(page) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const main = h("main");
  document.body.replaceChildren(header(), main);
  mountNotices(document.body);
  try {
    await page(main, location.pathname.split("/")[2] ?? "");
  } catch (error) {
    if (error instanceof ApiError && error.code === UPGRADE_NEEDED) return showOutdated(main);
    console.warn(error);
    showProblem(
      main,
      "That did not work",
      messageOf(error),
      button("Try again", () => location.reload()),
    );
  }
}

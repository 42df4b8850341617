/** @import { HeadStart } from "./lib/head-start.js" */
/** @import { Words } from "./lib/words.js" */
import { sendStarsWhenPossible } from "./levels/sync.js";
import { ApiError, dropAnswers, messageOf, UPGRADE_NEEDED } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { isBare, leaveFrameByLinks } from "./lib/frame.js";
import { headStart } from "./lib/head-start.js";
import { checkGuest, onGuestEnd } from "./lib/identity.js";
import { prepareLinks } from "./lib/links.js";
import { currentPath } from "./lib/paths.js";
import { leaveLastPersonsPage } from "./lib/sharing.js";
import { site } from "./lib/site.js";
import { withoutInvisibleEnd } from "./lib/typed.js";
import { phrase, useWords } from "./lib/words.js";
import { passDoor } from "./members/door.js";
import { handOverGuest } from "./offline/handover.js";
import { keepOfflineCopy } from "./offline/install.js";
import { button } from "./ui/controls.js";
import { footer } from "./ui/footer.js";
import { header } from "./ui/header.js";
import { mountNotices, toast } from "./ui/notices.js";
import { NOT_MEMBER, showMembersOnly, showOutdated, showProblem } from "./ui/problem.js";

/**
 * What a module under pages/ exports by default. The server's route table chooses the module, and links
 * are ordinary page loads, so a page has nothing to clean up.
 * @callback Page
 * @param {HTMLElement} main the element to fill
 * @param {string} param the path's second segment, such as a room's id, or ""
 * @returns {void | Promise<void>}
 */

/**
 * @param {Page} page
 * @param {Words} words
 * @param {HeadStart} early
 */
export async function start(page, words, early) {
  if (leaveLastPersonsPage()) return;
  Object.assign(headStart, early);
  useWords(words);
  tidyFragment();
  reloadOnReturn();
  // The back/forward cache would hand a late answer to a page that has just been returned to, which might then leave again.
  addEventListener("pagehide", dropAnswers);
  leaveFrameByLinks();
  handOverGuest();
  followGuest();
  const info = prepareLinks();
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const main = h("main");
  document.body.replaceChildren(main);
  if (isBare()) document.documentElement.classList.add("bare");
  else main.before(header());
  mountNotices(document.body);
  info.then((known) => known?.notices && !isBare() && main.after(footer(known.notices)));
  keepOfflineCopy();
  if (site.identifies && !(await passDoor(main))) return;
  sendStarsWhenPossible();
  try {
    await page(main, currentPath().split("/")[2] ?? "");
  } catch (error) {
    if (error instanceof ApiError && error.code === UPGRADE_NEEDED) return showOutdated(main);
    if (error instanceof ApiError && error.reason === NOT_MEMBER) return showMembersOnly(main, error);
    showProblem(
      main,
      phrase("app.failed"),
      messageOf(error),
      button(phrase("problem.retry"), () => location.reload()),
    );
  }
}

function tidyFragment() {
  const tidy = withoutInvisibleEnd(location.hash);
  if (tidy !== location.hash) history.replaceState(history.state, "", tidy);
}

/** Entries that `goTo` has pushed share one document, so Back and Forward between them load no page by themselves. */
function reloadOnReturn() {
  const loadedAt = location.pathname;
  addEventListener("popstate", () => (location.pathname !== loadedAt || history.state?.room) && location.reload());
}

function followGuest() {
  onGuestEnd((why) => toast(why === "signed_out" ? phrase("refusal.unauthorized.signed_out") : phrase("app.deleted")));
  document.addEventListener("visibilitychange", () => document.hidden || checkGuest());
  if (!site.identifies) checkGuest();
}

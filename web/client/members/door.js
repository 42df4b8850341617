// A page of a site that vouches for its members.

import { readAs, wordRefusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { checkGuest, currentGuest, siteRefusal } from "../lib/identity.js";
import { listenToSite } from "../lib/members.js";
import { currentPath } from "../lib/paths.js";
import { isMember, signInAddress, site } from "../lib/site.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { offerToBring } from "./bring.js";

/** A member's token lasts half a day. */
const RENEWAL_MS = 3600_000;
const FOR_OUTSIDERS_TOO = ["/operator", "/legal", "/privacy"];

const member = () => [currentGuest()?.id].find(isMember);

/**
 * Finds out who is here before a page shows anything, and starts the page again whenever that changes.
 * @param {HTMLElement} main
 * @returns {Promise<boolean>} whether the page may go on
 */
export async function passDoor(main) {
  listenToSite(checkGuest);
  if (site.membersOnly) readAs(() => currentGuest()?.token);
  await checkGuest();
  const present = member();
  addEventListener("guestchange", () => member() === present || location.reload());
  setInterval(checkGuest, RENEWAL_MS);
  if (present) offerToBring(present);
  if (present || !site.membersOnly || FOR_OUTSIDERS_TOO.includes(currentPath())) return true;
  showSignIn(main);
  return false;
}

/** @param {HTMLElement} main */
function showSignIn(main) {
  const [title, href] = [phrase("site.membersOnly"), signInAddress()];
  const barred = siteRefusal?.code === "banned" ? siteRefusal : undefined;
  const text = barred ? wordRefusal(barred) : phrase(href ? "site.signIn.about" : "site.signIn.elsewhere");
  // A sign-in page must not be shown in a frame.
  const signIn = href && !barred && h("a", { class: "button primary", href, target: "_top" }, phrase("site.signIn"));
  const again = button(phrase("problem.retry"), () => location.reload());
  setTitle(title);
  const ways = h("div", { class: "row center" }, signIn, again);
  fill(main, h("div", { class: "problem stack" }, h("h1", {}, title), h("p", { class: "muted" }, text), ways));
}

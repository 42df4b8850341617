// A page in another site's frame. Only some pages may be framed, so the way to any other leads to a new tab.
import { currentPath, url } from "./paths.js";
import { site } from "./site.js";

const isFramed = () => window.top !== window.self;

/** Whether the page is to do without its header and footer. */
export const isBare = () => isFramed() && new URLSearchParams(location.search).get("bare") === "1";

/**
 * The address of a page that is to follow this one, and to be as bare.
 * @param {string} path
 */
export const pageUrl = (path) => url(path) + (isBare() ? "?bare=1" : "");

/** The server's lists are in site.go. */
const FRAMED_BY_ANY = /^\/(b|levels|replay|w)\/[^/]+$/;
const FRAMED_BY_NAMED = /^\/(daily|(daily|r)\/[^/]+)$/;

/** Whether a room can open here. A page cannot see which site has framed it, only that it was allowed to. */
export const mayHoldRoom = () => !isFramed() || !site.anyParent || FRAMED_BY_NAMED.test(currentPath());

export function leaveFrameByLinks() {
  if (!isFramed()) return;
  /** @param {MouseEvent} event */
  const aim = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || link.download || link.target || link.pathname === location.pathname) return;
    const path = link.pathname.slice(url("").length);
    if (!FRAMED_BY_ANY.test(path) && !(FRAMED_BY_NAMED.test(path) && mayHoldRoom())) link.target = "_blank";
    else if (isBare() && !link.search.includes("bare=")) link.search += `${link.search && "&"}bare=1`;
  };
  addEventListener("click", aim, { capture: true });
}

/**
 * A tab has other storage than the frame, and so another guest, who must be the one to open a room.
 * @param {string} address
 */
export const openTab = (address) => void open(address, "_blank", "noopener");

/**
 * The browser shows a frame only within a site that the server lists, so whichever that is may hear this.
 * @param {number} presses
 * @param {number} ms
 */
export function tellParentOfWin(presses, ms) {
  if (isFramed()) window.parent.postMessage({ type: "lightsout:won", presses, time_ms: ms }, "*");
}

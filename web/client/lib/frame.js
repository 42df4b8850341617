// A page in another site's frame. Only some pages may be framed, so the way to any other leads to a new tab.
import { url } from "./paths.js";

export const isFramed = () => window.top !== window.self;

/** The server's list is in page.go. */
const FRAMEABLE = /^(b|levels|replay|w)\/[^/]+$/;

export function leaveFrameByLinks() {
  if (!isFramed()) return;
  /** @param {MouseEvent} event */
  const aim = ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || link.download || link.pathname === location.pathname) return;
    if (!FRAMEABLE.test(link.pathname.slice(url("/").length))) link.target = "_blank";
  };
  addEventListener("click", aim, { capture: true });
}

/**
 * A tab has other storage than the frame, and so another guest, who must be the one to open a room.
 * @param {string} address
 */
export const openTab = (address) => void open(address, "_blank", "noopener");

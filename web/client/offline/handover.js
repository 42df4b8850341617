// An app on an iPhone's home screen starts with empty storage, and is given only Safari's cookies. So Safari keeps the
// guest in a cookie, which the app takes once. The server never reads it, and no other browser sets it.
import { currentGuest, onGuestChange, setGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";

const COOKIE = "lightsout_guest";
const WEEK_SECONDS = 7 * 24 * 3600;

export function handOverGuest() {
  const { standalone } = /** @type {{ standalone?: boolean }} */ (navigator);
  if (standalone === undefined) return;
  if (standalone) return takeGuest();
  const offer = () => setCookie(currentGuest());
  onGuestChange(offer);
  offer();
}

function takeGuest() {
  try {
    const offered = new RegExp(`(?:^|; )${COOKIE}=([^;]+)`).exec(document.cookie)?.[1];
    const { id, name, token } = JSON.parse(decodeURIComponent(offered ?? "{}"));
    if (token && !currentGuest()) setGuest({ id, name, token });
  } catch {
    // With a damaged cookie the app starts as a new guest, who can still enter a code.
  }
  setCookie(undefined);
}

/** @param {import("../protocol/types.js").Guest | undefined} guest */
function setCookie(guest) {
  const value = guest ? encodeURIComponent(JSON.stringify(guest)) : "";
  const terms = [`path=${url("/")}`, `max-age=${guest ? WEEK_SECONDS : 0}`, "samesite=strict"];
  if (location.protocol === "https:") terms.push("secure");
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
  document.cookie = [`${COOKIE}=${value}`, ...terms].join("; ");
}

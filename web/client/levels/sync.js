// Stars travel between the device and the server, and each side keeps the best. Any request is safe to repeat.
import { ApiError, api } from "../lib/api.js";
import { checkGuest, currentGuest, ensureGuest, onGuestChange } from "../lib/identity.js";
import { unstored } from "../lib/storage.js";
import { progress, receiveStars, settleProgress } from "./progress.js";

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30_000;

let retryMs = FIRST_RETRY_MS;
let retry = 0;
let running = Promise.resolve();

/** On every page, since the server may be back only after the levels are left. */
export function sendStarsWhenPossible() {
  onGuestChange(settleProgress);
  settleProgress();
  const send = () => progress().unsent && syncStars();
  addEventListener("online", send);
  send();
}

/** For a page that shows stars: fetches those from other devices, now and whenever the player comes back to it. */
export function followStars() {
  addEventListener("online", syncStars);
  document.addEventListener("visibilitychange", () => document.hidden || syncStars());
  if (!progress().unsent) syncStars();
}

/** Never fails: a server that is away is tried again for as long as the page is open. */
export function syncStars() {
  running = running.then(exchange).then(
    () => {
      retryMs = FIRST_RETRY_MS;
    },
    (error) => {
      if (error instanceof ApiError && error.status === 403) return;
      if (error instanceof ApiError && error.status === 401) checkGuest();
      retry = setTimeout(syncStars, retryMs);
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    },
  );
  return running;
}

async function exchange() {
  clearTimeout(retry);
  // Looking at the levels makes no guest, and nor does a browser that could not remember one.
  if (!currentGuest() && (!progress().unsent || unstored())) return;
  const { id, token } = currentGuest() ?? (await ensureGuest());
  /** @type {{ stars: number[] }} */
  const answer = await api("PATCH", "/players/me/stars", { token, body: { stars: progress(id).stars } });
  receiveStars(id, answer.stars);
}

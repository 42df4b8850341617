import { onEachGesture } from "./gesture.js";

/**
 * Keeps the screen on while the page is in sight, where the browser allows it. Plain HTTP does not.
 * @returns {() => void} lets it sleep again
 */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = false;
  const wanted = new AbortController();
  const request = async () => {
    if (document.hidden || asking || lock?.released === false) return;
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (wanted.signal.aborted) lock?.release();
  };
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", request, { signal: wanted.signal });
  onEachGesture(request, wanted.signal);
  request();
  return () => {
    wanted.abort();
    lock?.release();
  };
}

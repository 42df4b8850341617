/**
 * Keeps the screen on while the page is in sight, where the browser allows it. Plain HTTP does not.
 * @returns {() => void} lets it sleep again
 */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  // The browser lets go of the lock whenever the page is hidden.
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", request);
  request();
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}

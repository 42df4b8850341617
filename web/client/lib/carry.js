// What a page hands to its next load in the same tab. There is one value of each name, and reading it takes it
// away, since a duplicated tab would otherwise get a copy.

/** @typedef {"outbox" | "presses" | "attempt" | "invite" | "place" | "playlist" | "event" | "sent" | "view"} Name */

/**
 * @param {Name} name
 * @param {string} owner the room or the board that it belongs to
 * @param {unknown} value
 */
export function carry(name, owner, value) {
  try {
    sessionStorage.setItem(`lightsout.${name}`, JSON.stringify({ owner, value }));
  } catch {
    // Where storage is denied, the page has said what does not last.
  }
}

/**
 * @template T
 * @param {Name} name
 * @param {string} owner
 * @returns {T | undefined}
 */
export function takeCarried(name, owner) {
  try {
    const carried = JSON.parse(sessionStorage.getItem(`lightsout.${name}`) ?? "{}");
    if (carried.owner !== owner) return undefined;
    sessionStorage.removeItem(`lightsout.${name}`);
    return carried.value;
  } catch {
    return undefined;
  }
}

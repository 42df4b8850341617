// A device that passes from one person to the next.
import { setGuest } from "./identity.js";
import { url } from "./paths.js";
import { load, save } from "./storage.js";

/** What belongs to the device, and not to a person. */
const KEPT = ["version", "theme", "language", "sound"];

/** Forgets whoever has been using this browser. Their player stays on the server. */
export function handOn() {
  const personal = Object.keys(load()).filter((name) => !KEPT.includes(name));
  save({ ...Object.fromEntries(personal.map((name) => [name, undefined])), handedOn: Date.now() });
  setGuest(undefined);
  markPage();
  try {
    sessionStorage.clear();
  } catch {
    // Where storage is denied, it holds nothing.
  }
}

function markPage() {
  history.replaceState({ ...history.state, handedOn: load().handedOn ?? 0 }, "");
}

/**
 * Leaves a page that an earlier person opened, whether it is in another tab or was reached by Back.
 * @returns {boolean} whether the page is going
 */
export function leaveLastPersonsPage() {
  const leave = () => {
    const [then, now] = [history.state?.handedOn, load().handedOn ?? 0];
    if (then === undefined || then >= now) return false;
    history.replaceState(null, "");
    document.body?.replaceChildren();
    location.replace(url("/"));
    return true;
  };
  addEventListener("storage", leave);
  if (leave()) return true;
  markPage();
  return false;
}

// Keeps a second tap from doing an action twice.

import { pause } from "./render.js";

/** A page that is still there after this long may have had the next one's loading stopped. */
const LEAVING_MS = 15_000;

/** @type {Promise<unknown> | undefined} */
let leaving;

/** A page takes taps until the next one has come, so whatever is busy stays so meanwhile. */
export function expectToLeave() {
  leaving = pause(LEAVING_MS);
}

/**
 * Runs a control's action, unless its last one is still under way.
 * @param {Element} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await action();
    await leaving;
  } finally {
    control.ariaBusy = null;
  }
}

/** @import { Room, Settings } from "../protocol/types.js" */

import { expectToLeave } from "./busy.js";
import { carry } from "./carry.js";
import { mayHoldRoom, openTab, pageUrl } from "./frame.js";
import { apiAsGuest } from "./identity.js";
import { load, unstored } from "./storage.js";

/**
 * Opens a room as its host, and goes there.
 * @param {Settings & { group?: string, title?: string }} settings
 * @param {{ invite?: boolean }} [options] whether the room opens with its invitation showing
 */
export async function startRoom(settings, { invite = false } = {}) {
  if (!mayHoldRoom()) return openTab(location.href);
  /** @type {Room} */
  const room = await apiAsGuest("POST", "/rooms", settings);
  if (invite) carry("invite", room.id, true);
  goToRoom(room.id);
}

/** @param {string} id */
export function goToRoom(id) {
  if (load().hideLinks) goTo("/r/hidden", id);
  else goTo(`/r/${id}`);
}

/**
 * @param {string} path
 * @param {string} [room] an id that the address bar must not show
 */
export function goTo(path, room) {
  expectToLeave();
  const saved = unstored();
  if (!room && !saved) return location.assign(pageUrl(path));
  // The history entry takes the id along, and a guest who cannot be stored.
  history.pushState({ room, saved }, "", pageUrl(path));
  location.reload();
}

/** @import { Guest, Room, Settings } from "../game/types.js" */
import { ApiError, api } from "./api.js";
import { load, save } from "./storage.js";

/** @type {Promise<unknown> | undefined} */
let checked;

/** The guest that this browser has, if any. It asks nothing of the server. */
export const currentGuest = () => load().guest;

/** @param {Guest | undefined} guest replaces this browser's identity, or forgets it */
export function setGuest(guest) {
  save({ guest });
  dispatchEvent(new Event("guestchange"));
}

/** @param {() => void} listener called when the guest changes, in this tab or another */
export function onGuestChange(listener) {
  addEventListener("guestchange", listener);
  addEventListener("storage", listener);
}

/**
 * Returns this browser's guest, making one if there is none. The first call of a page load has the token
 * signed anew, so that it outlives a rotation of the server's key.
 * @returns {Promise<Guest>}
 */
export async function ensureGuest() {
  checked ??= refresh();
  await checked;
  const known = currentGuest();
  if (known) return known;
  /** @type {Guest} */
  const made = await api("POST", "/players", { body: {} });
  // Another tab or call may have made one meanwhile, and all must settle on the same.
  const guest = currentGuest() ?? made;
  setGuest(guest);
  return guest;
}

async function refresh() {
  const token = currentGuest()?.token;
  if (!token) return;
  try {
    setGuest(await api("GET", "/players/me", { token }));
  } catch (error) {
    // Only the server's word ends an identity. An outage does not.
    if (error instanceof ApiError && error.status === 401 && error.code === "unauthorized") setGuest(undefined);
  }
}

/**
 * As `api`, with the guest's token.
 * @template [T=unknown]
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function apiAsGuest(method, path, body, signal) {
  return api(method, path, { body, signal, token: (await ensureGuest()).token });
}

/** @param {string} name */
export async function rename(name) {
  setGuest(await apiAsGuest("PATCH", "/players/me", { name }));
}

/**
 * Opens a room as its host, and goes there.
 * @param {Settings} settings
 */
export async function startRoom(settings) {
  /** @type {Room} */
  const room = await apiAsGuest("POST", "/rooms", settings);
  goToRoom(room.id);
}

/** @param {string} id */
export function goToRoom(id) {
  if (!load().hideLinks) return location.assign(`/r/${id}`);
  // The id travels in the history entry, so that the address bar never shows it.
  history.pushState({ room: id }, "", "/r/hidden");
  location.reload();
}

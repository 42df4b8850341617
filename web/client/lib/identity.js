/** @import { Guest } from "../protocol/types.js" */
import { ApiError, api } from "./api.js";
import { load, save } from "./storage.js";

const MAX_SPARES = 3;
/** A spare guest that is still refused after this long is forgotten. */
const SPARE_MS = 30 * 24 * 3600_000;

/** @type {Promise<unknown> | undefined} */
let checked;

/** The guest that this browser has, if any. It asks nothing of the server. */
export const currentGuest = () => load().guest;

/** @param {Guest | undefined} guest replaces this browser's identity, or forgets it */
export function setGuest(guest) {
  save({ guest });
  dispatchEvent(new Event("guestchange"));
}

/** @param {Guest} guest becomes this browser's identity, and no spare takes its place while the server accepts it */
export function chooseGuest(guest) {
  const spares = load().spares?.filter(({ id }) => id !== guest.id);
  save({ spares: spares?.length ? spares.map((spare) => ({ ...spare, wanted: false })) : undefined });
  setGuest(guest);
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
  // Another tab or call may have made one meanwhile, and all must use the same one.
  const guest = currentGuest() ?? made;
  setGuest(guest);
  return guest;
}

/**
 * Checks the guest's token, and the spare ones. A refusal may be a passing one, as from a server whose store
 * is lost and not yet restored, so a refused guest becomes a spare and takes over again once it is accepted.
 */
async function refresh() {
  const { guest, spares = [] } = load();
  const checking = spares.map((spare) => (spare.wanted ? check(spare) : undefined));
  const own = guest ? await check(guest) : "refused";
  const verdicts = await Promise.all(spares.map((spare, i) => checking[i] ?? (own === "refused" && check(spare))));
  // Another tab has changed the guest meanwhile, and its choice stands.
  if (currentGuest()?.token !== guest?.token) return;

  const returned = verdicts.find((verdict) => typeof verdict === "object");
  const kept = spares.filter((spare, i) => {
    const lost = verdicts[i] === "deleted" || (verdicts[i] === "refused" && Date.now() - spare.since > SPARE_MS);
    return spare.id !== returned?.id && !lost;
  });
  if (guest && (returned || own === "refused")) kept.push({ ...guest, since: Date.now(), wanted: true });
  // The first spare is the browser's oldest player, who has the most to lose.
  if (kept.length > MAX_SPARES) kept.splice(1, kept.length - MAX_SPARES);
  save({ spares: kept.length ? kept : undefined });
  if (returned) chooseGuest(returned);
  else if (own !== "unknown") setGuest(typeof own === "object" ? own : undefined);
  if (own === "deleted") dispatchEvent(new Event("guestdeleted"));
}

/**
 * @param {Guest} guest
 * @returns {Promise<Guest | "refused" | "deleted" | "unknown">} the guest with a new token and its current name, if the server accepts it
 */
async function check({ token }) {
  try {
    return await api("GET", "/players/me", { token });
  } catch (error) {
    return isDeletion(error) ? "deleted" : isRefusal(error) ? "refused" : "unknown";
  }
}

/** Checks the guest again, who may have been renamed or deleted on another device. It makes none. */
export function checkGuest() {
  if (currentGuest()) checked = refresh();
  return checked;
}

/** @param {unknown} error */
const isDeletion = (error) => error instanceof ApiError && error.reason === "player_deleted";

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && error.status === 401 && error.code === "unauthorized";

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
  try {
    return await api(method, path, { body, signal, token: (await ensureGuest()).token });
  } catch (error) {
    // The token has been refused since the page loaded, so the next call checks the guests again.
    if (isRefusal(error) || isDeletion(error)) checked = undefined;
    throw error;
  }
}

/** @param {string} name */
export async function rename(name) {
  setGuest(await apiAsGuest("PATCH", "/players/me", { name }));
}

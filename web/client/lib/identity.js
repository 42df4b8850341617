/** @import { Guest } from "../protocol/types.js" */
import { ApiError, api } from "./api.js";
import { takeEarly } from "./head-start.js";
import { askSite } from "./members.js";
import { isMember, site } from "./site.js";
import { load, save } from "./storage.js";

/** @typedef {"player_deleted" | "signed_out"} Ending */
/** @typedef {Ending | "refused" | "unknown"} Verdict why a token was not accepted */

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
  const made = (await takeEarly("guest")) ?? (await api("POST", "/players", { body: {} }));
  // Another tab or call may have made one meanwhile, and all must use the same one.
  const guest = currentGuest() ?? made;
  setGuest(guest);
  return guest;
}

/** @type {ApiError | undefined} Why the site's last answer named no member. */
export let siteRefusal;

async function refresh() {
  if (site.identifies && (await refreshMember())) return;
  if (!site.membersOnly) await refreshGuests();
}

/**
 * Becomes whoever the site says is here, and keeps this browser's guest as a spare. Where the site cannot be asked, a
 * member stays for as long as their token does.
 * @returns {Promise<boolean>} whether there is a member
 */
async function refreshMember() {
  const answer = await askSite();
  const { guest, spares = [] } = load();
  siteRefusal = answer instanceof ApiError ? answer : undefined;
  if (answer && !(answer instanceof ApiError)) {
    if (guest && !isMember(guest.id)) save({ spares: [...spares, { ...guest, since: Date.now(), wanted: false }] });
    setGuest(answer);
    return true;
  }
  if (!guest || !isMember(guest.id)) return false;
  const verdict = answer ? "refused" : await check(guest);
  const stays = typeof verdict === "object" || verdict === "unknown";
  if (!stays) setGuest(undefined);
  return stays;
}

/**
 * Checks the guest's token, and the spare ones. A refusal may be a passing one, as from a server whose store
 * is lost and not yet restored, so a refused guest becomes a spare and takes over again once it is accepted.
 */
async function refreshGuests() {
  const { guest, spares = [] } = load();
  const checking = spares.map((spare) => (spare.wanted ? check(spare) : undefined));
  const own = guest ? await check(guest) : "refused";
  const verdicts = await Promise.all(spares.map((spare, i) => checking[i] ?? (own === "refused" && check(spare))));
  // Another tab has changed the guest meanwhile, and its choice stands.
  if (currentGuest()?.token !== guest?.token) return;

  const returned = verdicts.find((verdict) => typeof verdict === "object");
  const kept = spares.filter((spare, i) => {
    const lost = isFinal(verdicts[i]) || (verdicts[i] === "refused" && Date.now() - spare.since > SPARE_MS);
    return spare.id !== returned?.id && !lost;
  });
  if (guest && !isMember(guest.id) && (returned || own === "refused"))
    kept.push({ ...guest, since: Date.now(), wanted: true });
  // The first spare is the browser's oldest player, who has the most to lose.
  if (kept.length > MAX_SPARES) kept.splice(1, kept.length - MAX_SPARES);
  save({ spares: kept.length ? kept : undefined });
  if (returned) chooseGuest(returned);
  else if (own !== "unknown") setGuest(typeof own === "object" ? own : undefined);
  if (isFinal(own)) dispatchEvent(new CustomEvent("guestended", { detail: own }));
}

/**
 * @param {Guest} guest
 * @returns {Promise<Guest | Verdict>} the guest with a new token and its current name, if the server accepts it
 */
async function check({ token }) {
  const verdict = await api("GET", "/players/me", { token }).then((guest) => /** @type {Guest} */ (guest), verdictOf);
  // This browser may have ended its own token, and missed the new one.
  const secret = load().signingOut;
  return verdict === "signed_out" && secret ? askToSignOut(token, secret).catch(verdictOf) : verdict;
}

/**
 * @param {unknown} error
 * @returns {Verdict}
 */
function verdictOf(error) {
  if (!(error instanceof ApiError)) return "unknown";
  if (isFinal(error.reason)) return error.reason;
  return error.status === 401 && error.code === "unauthorized" ? "refused" : "unknown";
}

/**
 * @param {unknown} verdict
 * @returns {verdict is Ending}
 */
const isFinal = (verdict) => verdict === "player_deleted" || verdict === "signed_out";

/**
 * @param {string} token
 * @param {string} secret lets this browser alone ask again
 * @returns {Promise<Guest>}
 */
const askToSignOut = (token, secret) => api("POST", "/players/me/sign-out-others", { token, body: { secret } });

/** Ends this player's tokens and codes everywhere else. */
export async function signOutOthers() {
  const { token } = await ensureGuest();
  const secret = load().signingOut ?? crypto.getRandomValues(new Uint32Array(5)).join("-");
  save({ signingOut: secret });
  setGuest(await askToSignOut(token, secret));
  save({ signingOut: undefined });
}

/** @param {(why: Ending) => void} listener called when this browser has lost its player for good */
export function onGuestEnd(listener) {
  addEventListener("guestended", (event) => listener(/** @type {CustomEvent<Ending>} */ (event).detail));
}

/** Checks the guest again, who may have been renamed or deleted on another device. It makes none. */
export function checkGuest() {
  if (currentGuest() || site.identifies) checked = refresh();
  return checked;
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
  try {
    return await api(method, path, { body, signal, token: (await ensureGuest()).token });
  } catch (error) {
    // The token has been refused since the page loaded, so the next call checks the guests again.
    if (verdictOf(error) !== "unknown") checked = undefined;
    throw error;
  }
}

/** @param {string} name */
export async function rename(name) {
  setGuest(await apiAsGuest("PATCH", "/players/me", { name }));
}

// Asks the site around the game who is here.

/** @import { Guest } from "../protocol/types.js" */
import { ApiError, api } from "./api.js";
import { pause } from "./render.js";
import { site } from "./site.js";

/** How long a page waits for the site's page to hand over a JWT, and for the server. */
const HANDOVER_MS = 3000;
const PATIENCE_MS = 8000;

/** The site's page that frames this one, or has opened it. */
const sitePage = () => (window.parent === window ? window.opener : window.parent);

/** @type {string | undefined} What that page has handed over, until it is used. It is never stored. */
let handed;
/** @type {(() => void) | undefined} Ends the wait for it. */
let arrived;

/** @param {string} origin */
function isNamed(origin) {
  return [location.origin, ...(site.parents ?? [])].some((named) => {
    const [before, after] = named.split("*");
    return after === undefined ? origin === named : origin.startsWith(before) && origin.endsWith(after);
  });
}

/** @param {() => void} listener called when the site's page speaks unasked, as after a sign-in or a sign-out */
export function listenToSite(listener) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== sitePage() || !isNamed(origin) || data?.type !== "lightsout:identify") return;
    handed = typeof data.jwt === "string" ? data.jwt : "";
    (arrived ?? listener)();
  });
}

/** @returns {Promise<string>} empty if the site's page knows nobody, or stays silent */
async function askForJWT() {
  if (handed === undefined) {
    sitePage().postMessage({ type: "lightsout:ready" }, "*");
    await Promise.race([new Promise((resolve) => (arrived = () => resolve(undefined))), pause(HANDOVER_MS)]);
  }
  const jwt = handed ?? "";
  handed = arrived = undefined;
  return jwt;
}

/**
 * @param {string} [jwt]
 * @returns {Promise<Guest | ApiError>}
 */
const identify = (jwt) =>
  api("POST", "/players/identify", { body: { jwt }, token: "", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    (member) => /** @type {Guest} */ (member),
    (/** @type {ApiError} */ refusal) => refusal,
  );

/** @typedef {Promise<Guest | ApiError | undefined>} Answer a member, why there is none, or nothing if nobody could say */

/** @type {Answer} */
let latest;

/** @returns {Answer} */
export function askSite() {
  latest = ask();
  return unlessOvertaken(latest);
}

/**
 * A slow answer gives way to the next, so that it cannot undo a sign-out.
 * @param {Answer} asked
 * @returns {Answer}
 */
async function unlessOvertaken(asked) {
  const answer = await asked;
  return asked === latest ? answer : unlessOvertaken(latest);
}

/** @returns {Answer} */
async function ask() {
  let answer = await identify(handed);
  if (answer instanceof ApiError && answer.reason === "jwt_needed") {
    if (!sitePage()) return undefined;
    const jwt = await askForJWT();
    if (jwt) answer = await identify(jwt);
  }
  handed = undefined;
  return answer instanceof ApiError && answer.passing ? undefined : answer;
}

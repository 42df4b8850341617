/** @import { Values } from "./words.js" */

import { url } from "./paths.js";
import { findPhrase, phrase } from "./words.js";

const TIMEOUT_MS = 30_000;

/** The server's code for a client that is too old. The page uses it too, for a rule or mode that it does not know. */
export const UPGRADE_NEEDED = "upgrade_needed";

/**
 * Why the server said no. `message` is English, and for programs alone.
 * @typedef {{ code: string, reason?: string, values?: Values, message?: string, marks?: string[] }} Failure
 */

/** A failed request or a refused command. */
export class ApiError extends Error {
  /**
   * @param {Failure} failure
   * @param {number} [status] a request's, which is 0 if the server was not reached
   */
  constructor({ code, reason, values, message = code, marks = [] }, status = 0) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.values = values;
    /** The choices for the lit mark, where a board's text leaves that open. */
    this.marks = marks;
    this.status = status;
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    return ["unreachable", "unanswered"].includes(this.code) || this.status === 429 || this.status >= 500;
  }
}

/** @type {() => string | undefined} The token for what anyone may read, unless the game is only for members. */
export let readersToken = () => undefined;

/** @param {typeof readersToken} token */
export function readAs(token) {
  readersToken = token;
}

let dropping = false;

/** From now on no call of `api` ends, not even one that is under way. */
export function dropAnswers() {
  dropping = true;
}

/** A failure that the page has worded itself. */
export class Problem extends Error {}

/** @typedef {{ body?: object, token?: string, signal?: AbortSignal }} Options */

/**
 * Calls a route under /api/v1, and throws an ApiError unless it succeeds. Name the answer's type where it
 * is assigned.
 * @template [T=unknown]
 * @param {string} method
 * @param {string} path
 * @param {Options} [options] a Blob is sent as it is, any other body as JSON
 * @returns {Promise<T>}
 */
export async function api(method, path, options = {}) {
  try {
    return await request(method, path, options);
  } finally {
    if (dropping) await new Promise(() => {});
  }
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<T>}
 */
async function request(method, path, { body, token = readersToken(), signal = AbortSignal.timeout(TIMEOUT_MS) }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", body instanceof Blob ? "application/octet-stream" : "application/json");
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url(`/api/v1${path}`), { method, headers, body: payload, signal }).catch(() => {
    throw new ApiError({ code: "unreachable" });
  });
  if (response.ok && response.headers.get("Content-Type")?.startsWith("text/csv"))
    return /** @type {T} */ (await response.blob());
  const answer = await response.json().catch(() => undefined);
  if (response.ok && (answer !== undefined || [202, 204].includes(response.status))) return answer;
  throw new ApiError(answer?.error ?? { code: "unavailable" }, response.status);
}

/** @param {Failure} failure in the page's own words */
export function wordRefusal({ code, reason, values }) {
  return (
    findPhrase(`refusal.${code}.${reason}`, values) ??
    findPhrase(`refusal.${code}`, values) ??
    phrase("refusal.unknown")
  );
}

/**
 * What was thrown, as a sentence to show.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof ApiError) return wordRefusal(error);
  if (error instanceof Problem) return error.message;
  console.warn(error);
  return phrase("refusal.unknown");
}

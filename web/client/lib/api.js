const TIMEOUT_MS = 30_000;

/** The server's code for a client that is too old. The page uses it too, for a rule or mode that it does not know. */
export const UPGRADE_NEEDED = "upgrade_needed";

/** A failed request. `status` is 0 if the server was not reached. */
export class ApiError extends Error {
  /** @type {string[]} The choices for the lit mark, where a board's text leaves that open. */
  marks = [];

  /**
   * @param {number} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/**
 * Calls a route under /api/v1, and throws an ApiError unless it succeeds. Name the answer's type where it
 * is assigned.
 * @template [T=unknown]
 * @param {string} method
 * @param {string} path
 * @param {{ body?: object, token?: string, signal?: AbortSignal }} [options] a Blob is sent as it is, any
 *   other body as JSON
 * @returns {Promise<T>}
 */
export async function api(method, path, { body, token, signal = AbortSignal.timeout(TIMEOUT_MS) } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", body instanceof Blob ? "application/octet-stream" : "application/json");
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`/api/v1${path}`, { method, headers, body: payload, signal }).catch(() => {
    throw new ApiError(0, "unreachable", "The server cannot be reached. Check the connection and try again.");
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && (answer !== undefined || response.status === 204)) return answer;
  const { code = "unavailable", message = `the server answered ${response.status}; try again` } = answer?.error ?? {};
  throw Object.assign(new ApiError(response.status, code, message), { marks: answer?.error?.marks ?? [] });
}

/**
 * An error, or the server's message, as a sentence to show.
 * @param {unknown} error
 */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

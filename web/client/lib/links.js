import { api } from "./api.js";
import { url } from "./paths.js";

/** @type {string | undefined} */
let base;

/** Asks for the address that other devices use. Safari copies only within a tap, so this cannot wait until then. */
export async function prepareLinks() {
  /** @type {Promise<{ share_url?: string, notices?: ("legal" | "privacy")[] }>} */
  const asking = api("GET", "/info");
  const info = await asking.catch(() => undefined);
  base = info?.share_url?.replace(/\/$/, "") || base;
  return info;
}

/**
 * A link that another device can open, which this page's own address may not be.
 * @param {string} path
 */
export const linkTo = (path) => (base ? base + path : location.origin + url(path));

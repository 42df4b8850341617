import { api } from "./api.js";

/** @type {string | undefined} */
let base;

/**
 * A link that another device can open, which this page's own address may not be.
 * @param {string} path
 */
export async function linkTo(path) {
  if (!base) {
    /** @type {{ share_url?: string }} */
    const info = await api("GET", "/info");
    base = (info.share_url || location.origin).replace(/\/$/, "");
  }
  return base + path;
}

// Every address of the game goes through here, so that the game can lie under a path of another site.

/** A script lies three levels down, at assets/HASH/FOLDER. */
const BASE = new URL("../../..", import.meta.url).pathname.replace(/\/$/, "");

/** @param {string} path one of the game's, such as /daily */
export const url = (path) => BASE + path;

/** The page's own path within the game. A node also serves its pages without the base, as a proxy may ask for them. */
export function currentPath() {
  const path = location.pathname;
  return `${path}/`.startsWith(`${BASE}/`) ? path.slice(BASE.length) || "/" : path;
}

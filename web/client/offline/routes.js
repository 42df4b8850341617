/**
 * The route that a path belongs to, where a star stands for its second segment.
 * @param {string} path within the game
 */
export const routeOf = (path) => path.replace(/^(\/[^/]+\/)[^/]+$/, "$1*");

/** The routes whose pages work with no network. */
export const OFFLINE_ROUTES = /** @type {const} */ (["/", "/levels", "/levels/*", "/learn", "/b/*"]);

/** @param {string} route */
export const worksOffline = (route) => OFFLINE_ROUTES.some((each) => each === route);

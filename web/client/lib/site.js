/**
 * What the server says of the site around the game.
 * @typedef {object} Site
 * @property {string} [name]
 * @property {string} [welcome]
 * @property {boolean} [identifies] whether it vouches for members
 * @property {boolean} [membersOnly]
 * @property {string} [signInUrl]
 * @property {string[]} [parents] the sites that are named as ones that may frame the game
 * @property {boolean} [anyParent] whether any other may frame the pages that hold no seat
 */

/** @type {Site} */
export const site = JSON.parse(globalThis.document?.documentElement.dataset.site ?? "{}");

/**
 * Only the server makes ids, and it gives a guest none that starts so.
 * @param {string | undefined} player
 */
export const isMember = (player) => player?.startsWith("0") ?? false;

/** Where to sign in, if the site has said so. */
export const signInAddress = () => site.signInUrl?.replace("{next}", encodeURIComponent(location.href));

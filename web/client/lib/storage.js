/** @import { Guest, PlaylistItem, Settings } from "../protocol/types.js" */

/**
 * All that the browser keeps, as one JSON object. Fields may be added; those that this release does not
 * know are kept as they are.
 * @typedef {object} Saved
 * @property {number} [version]
 * @property {Guest} [guest]
 * @property {Spare[]} [spares] earlier guests, oldest first
 * @property {string} [signingOut] the secret of a request to sign out the other devices, which may have to be repeated
 * @property {"light" | "dark"} [theme] boot.js reads this too
 * @property {string} [language] and this
 * @property {boolean} [sound]
 * @property {boolean} [hideLinks] keeps rooms' links off the screen
 * @property {boolean} [overlay] points the lasting overlay at each room that is hosted here
 * @property {string} [recoveryOffered] the player who has been offered a recovery code here
 * @property {string[]} [muted] ids of the players whose chat is not shown
 * @property {string[]} [wonRules] the rules under which a board has been won here
 * @property {Record<string, Progress>} [progress] in the levels, by player
 * @property {boolean} [named] whether a name has been typed here
 * @property {number} [handedOn] when this browser last passed to another person
 * @property {SavedList[]} [lists] the newest first
 * @property {string} [pool] the last one chosen for a quick match
 * @property {Settings} [menu] the last choices in the new game menu
 */

/**
 * A guest that is not in use, from the time `since`. A `wanted` one takes over as soon as the server accepts
 * its token; any other, only when the current guest is refused or a member has gone. `declinedBy` is the last member
 * who would not bring it along.
 * @typedef {Guest & { since: number, wanted: boolean, declinedBy?: string }} Spare
 */

/** @typedef {{ presses: number, ms: number }} Best */
/** @typedef {{ made: [x: number, y: number][], ms: number, assisted: boolean }} Begun */

/**
 * @typedef {object} Progress
 * @property {number[]} stars for each level, from the first
 * @property {Record<number, Best | undefined>} [bests] by level. These stay on the device
 * @property {number} [last] the level that was won last
 * @property {Record<number, Begun | undefined>} [begun] the levels that are half played, which stay on the device too
 * @property {number} [playing] the one of them that was played last
 * @property {boolean} [unsent] whether there are stars that the server may lack
 */

/** @typedef {{ name: string, playlist: PlaylistItem[], unnamed?: boolean }} SavedList an unnamed one is called by its date */

const KEY = "lightsout";
const VERSION = 1;

/** @type {Saved | undefined} What could not be stored, which the history entry keeps through a reload. */
let unsaved = history.state?.saved;

/** What the next page must be handed, where the browser denies storage. */
export const unstored = () => unsaved;

/** @returns {Saved} */
export function load() {
  try {
    return unsaved ?? { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {Saved} changes a field set to undefined is removed */
export function save(changes) {
  const saved = { version: VERSION, ...load(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
    unsaved = undefined;
  } catch {
    unsaved = saved;
  }
  if (unsaved || history.state?.saved) history.replaceState({ ...history.state, saved: unsaved }, "");
}

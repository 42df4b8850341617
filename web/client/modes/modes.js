// All that differs between modes, apart from their screens, which are in screens/. No other module tests
// a mode's name: a new mode is a file here, a file of screens, and a line in each of the two lists.
/** @import { Round } from "../protocol/competing.js" */
/** @import { ModeName, Player, Result, Room } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */
import { coop } from "./coop.js";
import { event } from "./event.js";
import { race } from "./race.js";

/** @typedef {"alone" | "shares" | "together" | "race" | "party" | "editor"} Way */

/** @typedef {{ setup: Setup, round: RoundRules, record: RecordRules }} Mode */

/**
 * How a room is offered.
 * @typedef {object} Setup
 * @property {Way} [way] its tile in the menu, unless it is set up elsewhere
 * @property {Way} [soloWay] its tile if it has one seat
 */

/**
 * A round, as it is played.
 * @typedef {object} RoundRules
 * @property {boolean} sharedBoard whether all presses go to one board
 * @property {("point" | "restart" | "revert" | "resign")[]} offers what can be done besides pressing
 * @property {boolean} hasLobby whether each round begins with a screen that gives its rule
 * @property {boolean} keepsResult whether a result stays until its viewer moves on, or goes with the room
 * @property {(before: Room, after: Room) => string[]} [hostsDeeds] in place of those of an ordinary room
 * @property {(player: Player | undefined) => boolean} takesPart whether a player presses in this round, and is not yet out
 * @property {(room: Room) => boolean} allowsHints
 * @property {(room: Room) => number} spectatorDelayMs
 * @property {(view: { room: Room, me?: Player }, leftMs: number) => boolean} countsDown whether the clock shows the time left
 * @property {(room: Room) => string} title
 * @property {(room: Room) => string} startCall what a screen reader says at the start
 * @property {(room: Room, me: Player | undefined) => { title: string, happy: boolean }} outcome the end, as this viewer would say it
 * @property {(room: Room) => string} nextLabel the button that asks for another round
 * @property {(player: Result) => boolean} leavesGhost whether a player's finished round is worth racing
 */

/**
 * A round that is over: its replay, its ghosts, and its line on a player's page.
 * @typedef {object} RecordRules
 * @property {(replay: Replay) => string} headline
 * @property {(replay: Replay) => string | undefined} fact one more for the line under the headline
 * @property {(replay: Replay, rival: Result) => { who: string, presses: number, ms?: number }} ghost
 * @property {(round: Round) => string} name
 * @property {(round: Round) => string} outcome
 * @property {() => string} bestNote how a best time was set
 */

/** @type {Record<ModeName, Mode>} */
export const MODES = { coop, race, event };

/**
 * A mode by a name that may come from a later release.
 * @param {string} name
 */
export const findMode = (name) => (Object.hasOwn(MODES, name) ? MODES[/** @type {ModeName} */ (name)] : undefined);

/**
 * The way to play that a room's settings amount to. An event has none.
 * @param {{ mode: string, seats: number, shares?: string, party?: boolean }} room
 * @returns {Way | undefined}
 */
export function wayOf({ mode, seats, shares, party }) {
  const setup = findMode(mode)?.setup;
  if (shares || party) return party ? "party" : "shares";
  return (seats === 1 && setup?.soloWay) || setup?.way;
}

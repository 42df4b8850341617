// A stored round, as GET /replays/{id} gives it.
/** @import { Result, Room } from "./types.js" */

/**
 * @typedef {object} ReplayFields
 * @property {number} started_at
 * @property {number} duration_ms
 * @property {string[]} board
 * @property {Result[]} players
 * @property {[ms: number, seat: number, x: number, y: number][]} presses
 * @property {boolean} [truncated]
 * @property {[x: number, y: number][]} [solution]
 * @property {number[]} [to_go]
 * @property {boolean} to_go_exact
 * @property {number[]} [percent]
 * @property {number[]} [wasted]
 */

/**
 * @typedef {Pick<Room, "id" | "mode" | "rule" | "width" | "height" | "goal" | "par" | "par_exact" | "winner"
 *   | "assisted" | "daily" | "kind" | "challenge" | "group" | "standings_id" | "wiring" | "district"> & ReplayFields} Replay
 */

export {};

// The answers of the challenges' routes, which docs/openapi.yaml describes.
/** @import { Listing, PlaylistItem, Room, Standing } from "./types.js" */

/** @typedef {{ id: string, name: string }} Person */
/** @typedef {Person & { wins: number, losses: number, draws: number }} Score the viewer's, against that person */
/**
 * @typedef {{ id: string, title: string, maker: Person, ends_at: number, over: boolean, answers?: string, answer?: string,
 *   number?: number, group?: string, practice?: boolean }} Heading
 */

/**
 * @typedef {object} Details
 * @property {number} at
 * @property {PlaylistItem[]} playlist
 * @property {Standing[]} rows
 * @property {number} players
 * @property {number} finished
 * @property {(Person & { played: number, failed?: number })[]} waiting
 * @property {Person & { cleared: number, presses: number, time_ms: number }} [to_beat]
 * @property {{ played: number, next?: number, room?: string, can_answer: boolean, can_look?: boolean,
 *   scores: Score[], refuses_maker?: boolean }} [you]
 */

/** @typedef {Heading & Details} Challenge */

/**
 * @typedef {Heading & { boards: number, played: number, your_turn: boolean, finished: number, new_results: number,
 *   latest?: Person, opponent?: Score, outcome?: "won" | "lost" | "drawn" }} Game
 */

/** @typedef {Listing & Pick<Room, "kind" | "round" | "over"> & { with: string[] }} Seat */

export {};

// The answers of the groups' routes, which docs/openapi.yaml describes.

/** @typedef {{ member: number, name: string, joined: boolean, leads?: boolean }} Place */
/** @typedef {{ player: string, name: string, match?: Place }} Newcomer */
/** @typedef {{ place?: number, member: number, name: string, points: number, played: number }} Row */

/**
 * @typedef {object} GroupGame
 * @property {string} id
 * @property {"event" | "party" | "challenge" | "homework"} kind
 * @property {string} title
 * @property {number} at
 * @property {number} term
 * @property {number} maker
 * @property {number} rounds
 * @property {string} [room]
 * @property {number} [ends_at]
 * @property {boolean} on
 * @property {string} [standings_id]
 * @property {number} players
 * @property {number} played
 * @property {string[]} [yet_to_play]
 * @property {Row[]} [rows]
 */

/**
 * @typedef {object} Group
 * @property {string} id
 * @property {string} name
 * @property {number} expires_at
 * @property {Place} you
 * @property {number} term
 * @property {number[]} terms
 * @property {Row[]} rows
 * @property {GroupGame[]} games
 * @property {Place[]} [members]
 * @property {Newcomer[]} [waiting]
 */

/** @typedef {{ id: string, name: string, leads?: boolean, on: number, waiting: number }} GroupSummary */

export {};

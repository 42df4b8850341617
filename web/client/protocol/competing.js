// The answers of the routes that docs/developing/competing-protocol.md describes.
/** @import { BotLevel, Level, ModeName, Rule } from "./types.js" */

/** @typedef {"assisted" | "too_fast" | "struck" | "late" | "void"} Unranked */
/** @typedef {{ name: string, rule: Rule, side: number, par: number, goal?: "fewest", waiting: number }} Pool */
/** @typedef {{ days: number, best: number, last?: string }} Streak */

/**
 * @typedef {object} Search
 * @property {"idle" | "waiting" | "matched"} state
 * @property {string} [pool]
 * @property {string} [room]
 * @property {number} [waited_ms]
 * @property {number} [rating]
 * @property {number} [window]
 * @property {Level} [bot]
 */

/**
 * @typedef {object} Round
 * @property {string} [replay]
 * @property {number} seat
 * @property {number} at
 * @property {ModeName} mode
 * @property {Rule} rule
 * @property {number} width
 * @property {number} height
 * @property {number} [district]
 * @property {number} par
 * @property {string} [pool]
 * @property {"match" | "daily" | "ghost" | "challenge"} [kind]
 * @property {{ name?: string, bot?: BotLevel }} [opponent]
 * @property {number} players
 * @property {number} [place]
 * @property {boolean} [won]
 * @property {boolean} cleared
 * @property {number} presses
 * @property {number} [time_ms]
 * @property {Unranked} [unranked]
 */

/** @typedef {{ rating: number, provisional: boolean, wins: number, draws: number, losses: number }} Rating */

/**
 * @typedef {object} Match
 * @property {number} at
 * @property {string} pool
 * @property {number} rating
 * @property {number} score
 * @property {number} change
 * @property {boolean} provisional
 * @property {Unranked} [unranked]
 */

/**
 * @typedef {object} Profile
 * @property {string} id
 * @property {string} name
 * @property {number} [since]
 * @property {Record<string, Rating & { place: number }>} ratings
 * @property {Match[]} matches
 * @property {Round[]} recent
 * @property {Round[]} bests
 * @property {Streak} streak
 */

/** @typedef {{ place: number, id: string, name: string, rating?: Rating, round?: Round }} Row */
/** @typedef {{ total: number, rows: Row[], you?: Row }} Leaderboard */

/**
 * @typedef {object} Day
 * @property {string} date
 * @property {Rule} rule
 * @property {number} side
 * @property {number} par
 * @property {boolean} today
 * @property {number} ends_at
 * @property {string[]} [board]
 * @property {string} [earlier]
 * @property {string} [later]
 * @property {{ room: string, round?: Round }} [attempt]
 * @property {Streak} streak
 * @property {string} [share]
 */

export {};

// The games that start with one tap, on the front page and in a room.
/** @import { PlaylistItem, Rule, Settings } from "../protocol/types.js" */

const PARTY_LIMIT_MS = 120_000;
/** @type {[Rule, side: number][]} Most rounds are classic, and all are small enough to see through. */
const PARTY_BOARDS = [
  ["cross", 5],
  ["cross", 5],
  ["torus", 5],
  ["cross", 6],
  ["diagonal", 5],
  ["rect", 5],
  ["cross", 5],
];
/** @type {Record<string, number | undefined>} */
const PARTY_PARS = { easy: 2, normal: 3, hard: 5 };

/**
 * @param {number} rounds
 * @param {string} level
 * @returns {PlaylistItem[]}
 */
export const partyList = (rounds, level) =>
  PARTY_BOARDS.slice(0, rounds).map(([rule, side], i) => ({
    rule,
    width: side,
    height: side,
    par: (PARTY_PARS[level] ?? 3) + Number(rule === "cross" && i > 0),
    time_limit_ms: PARTY_LIMIT_MS,
  }));

/** @type {Settings} Every game names its board, since the last one may have left another behind. */
const CLASSIC = { rule: "cross", width: 5, height: 5, district: 0 };

/** @satisfies {Record<string, Settings & { seats: number }>} */
export const GAMES = {
  shares: { ...CLASSIC, mode: "coop", shares: "open", seats: 8 },
  hidden: { ...CLASSIC, mode: "coop", shares: "hidden", seats: 8 },
  party: { mode: "race", playlist: partyList(5, "normal"), handicap: true, hide_boards: false, seats: 16 },
  race: { ...CLASSIC, mode: "race", goal: "first", best_of: 1, handicap: false, time_limit_ms: 300_000, seats: 16 },
  together: { ...CLASSIC, mode: "coop", shares: "none", seats: 16 },
  city: { ...CLASSIC, mode: "coop", shares: "none", width: 20, height: 20, district: 5, seats: 100 },
};

export const GAME_ICONS = /** @type {const} */ ({
  shares: "share",
  hidden: "eye",
  party: "trophy",
  race: "flag",
  together: "people",
  city: "city",
});

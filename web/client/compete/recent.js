/** @import { Match, Profile, Round } from "../protocol/competing.js" */

const MAX_LISTED = 30;

/**
 * A player's recent games, the newest first. A rated match is one game, however its rounds went: it can be won with
 * none of them, if the opponent leaves.
 * @param {Pick<Profile, "recent" | "matches">} profile
 * @returns {{ at: number, match?: Match, rounds: Round[] }[]}
 */
export function recentGames({ recent, matches }) {
  // A player is in one match at a time, and a match's time is that of its last round.
  const matchOf = (/** @type {Round} */ { pool, at }) => {
    const next = matches.findLast((match) => match.at >= at);
    return next?.pool === pool ? next : undefined;
  };
  const games = [
    ...matches.map((match) => ({ at: match.at, match, rounds: recent.filter((round) => matchOf(round) === match) })),
    ...recent.filter((round) => !matchOf(round)).map((round) => ({ at: round.at, rounds: [round] })),
  ];
  return games.sort((a, b) => b.at - a.at).slice(0, MAX_LISTED);
}

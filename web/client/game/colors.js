/** @import { Player, Result } from "../protocol/types.js" */

/**
 * Someone who took a leaver's seat has a fresh number in the results, and a colour goes by that. This swaps the two
 * numbers, so that whoever is still there keeps their seat's colour.
 * @param {Result[]} results
 * @param {Player[]} players
 */
export function withSeatColors(results, players) {
  const swapped = results.map((result) => ({ ...result }));
  for (const result of swapped) {
    const seat = players.find(({ id }) => id === result.id)?.seat ?? result.seat;
    for (const other of swapped) if (other.seat === seat) other.seat = result.seat;
    result.seat = seat;
  }
  return swapped;
}

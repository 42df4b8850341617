/** @import { Room } from "../protocol/types.js" */

/**
 * The room as its last round left it, if it still tells: while it is finished, and in the lobby that follows a race.
 * @param {Room} room
 * @returns {Room | undefined}
 */
export function finishedRound(room) {
  if (room.phase === "finished") return room;
  if (!room.last_round) return undefined;
  const { boards, wiring, assisted, series, ...last } = room.last_round;
  const boardOf = new Map(last.results.map(({ id }, i) => [id, boards[i]]));
  return {
    ...room,
    ...last,
    // In a party, the next round has another size.
    width: last.board[0].length,
    height: last.board.length,
    phase: "finished",
    next_at: undefined,
    wiring,
    assisted,
    // A series can end in the lobby, when somebody stays away.
    series: room.series?.over ? room.series : series,
    players: room.players.map((player) => ({ ...player, board: boardOf.get(player.id) })),
  };
}

/** @import { Session } from "../game/session.js" */
import { tellParentOfWin } from "../lib/frame.js";

/**
 * Tells a frame's parent of each round that this player wins while the page is open. A shared board is won by all.
 * @param {Session} session
 */
export function reportWins(session) {
  /** @type {number | undefined} The round that was last seen under way. */
  let played;
  session.on("message", () => {
    const { room, me, shared } = session.mirror ?? {};
    if (!room || !me) return;
    const ended = room.phase === "finished" && room.round === played;
    played = room.phase === "finished" ? undefined : room.round;
    const results = room.results ?? [];
    const own = results.find(({ id }) => id === me.id);
    if (ended && shared) {
      const presses = results.reduce((sum, each) => sum + each.presses, 0);
      tellParentOfWin(presses, (room.finished_at ?? 0) - room.starts_at);
    } else if (ended && own && room.winner === own.seat) tellParentOfWin(own.presses, own.time_ms ?? 0);
  });
}

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */

import { harder } from "../game/difficulty.js";
import { ApiError } from "../lib/api.js";
import { starsOf } from "./trophy.js";

/** A board of a larger par than this is long enough as it is. */
const TOP_PAR = 60;

/**
 * The harder board that someone alone has earned by a win of two stars or more, without a hint.
 * @param {Mirror} mirror
 */
export function nextRung({ room, isHost, me, shared }) {
  const alone = isHost && !room.shares && room.players.length === 1 && room.results?.length === 1;
  const earned = shared && room.phase === "finished" && !room.assisted && (starsOf(room, me?.id) ?? 0) >= 2;
  return alone && earned && !room.keeps_wiring && room.par < TOP_PAR ? harder(room) : undefined;
}

/** @param {Session} session asks for the next round, on the next rung if one was earned */
export async function climb(session) {
  const settings = session.mirror && nextRung(session.mirror);
  if (!settings) return session.request({ t: "ready" });
  await session.request({ t: "configure", settings }).catch((error) => {
    if (!(error instanceof ApiError && error.code === "par_unreachable")) throw error;
    // This size has no harder board, but the next has.
    return session.request({
      t: "configure",
      settings: { ...settings, width: settings.width + 1, height: settings.height + 1 },
    });
  });
}

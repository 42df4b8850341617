/** @import { Reading } from "../game/clock.js" */
/** @import { Mirror } from "../game/mirror.js" */
import { secondsUntil, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { outageNote, standstillNote } from "../room/outage.js";
import { awaitedIn, whyCutShort } from "../room/series.js";

/**
 * How a room stands, for those who only look on: a few large words, and the small print under them.
 * @param {Mirror} mirror
 * @param {Reading} clock
 * @param {boolean} reconnecting
 * @returns {{ title: string, note: string }}
 */
export function headlineOf({ room, roundRules }, clock, reconnecting) {
  if (reconnecting) return { title: phrase("connection.reconnecting"), note: standstillNote(clock) };
  if (clock.stands === "silence") return { title: phrase("connection.slow"), note: standstillNote(clock) };
  const awaited = awaitedIn(room, clock.time);
  if (room.phase === "finished" || room.series?.left) {
    const note = sentences(whyCutShort(room), awaited && `${awaited.who}. ${awaited.until}`, outageNote(room));
    return { title: roundRules.outcome(room, undefined).title, note };
  }
  if (awaited) return { title: awaited.who, note: awaited.until };
  const note = standstillNote(clock) || outageNote(room);
  if (room.phase === "editing") return { title: phrase("watch.drawing"), note };
  if (room.phase === "lobby") return { title: phrase("watch.waiting"), note };
  const n = Math.max(1, secondsUntil(room.starts_at, clock.time));
  return { title: room.phase === "countdown" ? phrase("watch.startingIn", { n }) : "", note };
}

/** @import { Mirror } from "../game/mirror.js" */
import { isolate } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** A change of the lead is news for this long. */
const NEWS_MS = 4000;

/**
 * Who leads the race, or "" while nobody does.
 * @param {Mirror} mirror
 * @param {number} now the server's time
 */
export function leadText({ leader, scores, me }, now) {
  if (!leader) return "";
  if (leader === me) return phrase("lead.yours");
  const justTaken = now - (scores.lead?.takenAt ?? 0) < NEWS_MS;
  return phrase(justTaken ? "lead.takes" : "lead.holds", { name: isolate(leader.name) });
}

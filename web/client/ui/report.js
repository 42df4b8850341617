/** @import { Line } from "../protocol/types.js" */
import { apiAsGuest } from "../lib/identity.js";
import { phrase } from "../lib/words.js";
import { confirm } from "./dialog.js";
import { toast } from "./notices.js";

/**
 * Reports a player's name to the operator, or one of their lines.
 * @param {string} player
 * @param {string} [room]
 * @param {Line} [line]
 */
export async function report(player, room, line) {
  const title = line ? phrase("report.line") : phrase("report.name");
  if (!(await confirm(title, phrase("report.about"), phrase("report.send")))) return;
  await apiAsGuest("POST", "/reports", { player, room, line: line?.id, text: line?.text, seal: line?.seal });
  toast(phrase("report.sent"));
}

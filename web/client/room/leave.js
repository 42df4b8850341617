/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { h } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { select } from "../ui/inputs.js";
import { confirmed } from "./actions.js";

/**
 * Gives up the seat, once the player has agreed to what that costs. A host says who follows them.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function leave(session, mirror) {
  const { room, me, isHost } = mirror;
  const [ask, cost, verb] = [phrase("menu.leave.ask"), costOfLeaving(mirror), phrase("menu.leave.verb")];
  if (!isHost || room.rounds) return confirmed(session, { t: "leave" }, ask, cost, verb)();
  const heirs = room.players
    .filter((player) => player !== me && player.online && !player.bot)
    .sort((a, b) => Number(b.moderator ?? false) - Number(a.moderator ?? false));
  if (heirs.length === 0)
    return confirmed(session, { t: "leave" }, ask, `${cost} ${phrase("menu.leave.noHeir")}`, verb)();
  const heir = select(heirs[0].id, Object.fromEntries(heirs.map(({ id, name }) => [id, name])));
  const fields = [h("p", {}, `${cost} ${phrase("menu.leave.host")}`), field(phrase("menu.leave.heir"), heir)];
  return formDialog(ask, fields, verb, () => session.command({ t: "leave", player: heir.value }));
}

/** @param {Mirror} mirror */
function costOfLeaving({ room: { series, kind, rated, phase, rounds, scoring, practice }, me, roundRules }) {
  if (rounds)
    return scoring === "knockout" && phase !== "lobby" ? phrase("event.leave.knockout") : phrase("event.leave");
  const racing = roundRules.offers.includes("resign") && roundRules.takesPart(me) && phase !== "finished";
  const underWay = series && !series.over && (series.played > 0 || phase !== "lobby");
  if (practice) return phrase("homework.again");
  if (kind === "challenge" && phase !== "finished")
    return phase === "lobby" ? phrase("challenge.unspent") : phrase("challenge.spent");
  if (racing && kind === "daily") return phrase("menu.dailySpent");
  if (underWay && kind === "match") return rated ? phrase("menu.leave.rated") : phrase("menu.leave.match");
  if (underWay && series.wins?.length === 2) return phrase("menu.leave.series");
  return racing ? phrase("menu.leave.round") : phrase("menu.leave.seat");
}

// A page that stays open through an upgrade can meet a rule or a mode of the later release. It must say so,
// since any guess would show a wrong board.
import { ApiError, UPGRADE_NEEDED } from "../lib/api.js";
import { RANGES, RULES } from "../protocol/tables.js";

/** @param {{ rule: string, mode?: string }} game */
export const isKnown = ({ rule, mode }) =>
  RULES.some((each) => each === rule) && (mode === undefined || Object.hasOwn(RANGES, mode));

/** @param {{ rule: string, mode?: string }} game */
export function requireKnown(game) {
  if (isKnown(game)) return;
  throw new ApiError({ code: UPGRADE_NEEDED });
}

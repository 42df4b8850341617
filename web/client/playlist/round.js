/** @import { PlaylistItem } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { boardTitle, clock, facts } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { rulePicture } from "../rules/rule-picture.js";

export const USUAL_LIMIT_MS = 300_000;

/** @param {PlaylistItem} item */
export const ruleOf = ({ rule, wiring }) => rule ?? (wiring ? "wired" : "cross");

/** @param {PlaylistItem} item */
export const roundTitle = (item) =>
  boardTitle({
    rule: ruleOf(item),
    width: item.board?.[0].length ?? item.width ?? 5,
    height: item.board?.length ?? item.height ?? 5,
  });

/** @param {PlaylistItem} item */
export const roundTerms = ({ par, goal, time_limit_ms = USUAL_LIMIT_MS }) =>
  facts(
    par && phrase("unit.par", { par }),
    phrase(goal === "fewest" ? "settings.fewest" : "settings.first"),
    clock(time_limit_ms),
  );

/** @param {PlaylistItem} item its board if it has one, and otherwise its rule */
export function roundPicture(item) {
  requireKnown({ rule: ruleOf(item) });
  if (!item.board) return rulePicture(ruleOf(item), true);
  return new Board({ label: "" }).show(Grid.fromRows(item.board), { rule: ruleOf(item), wiring: item.wiring });
}

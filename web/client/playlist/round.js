/** @import { PlaylistItem } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { api } from "../lib/api.js";
import { boardTitle, clock, facts } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { DEFAULTS } from "../protocol/tables.js";
import { rulePicture } from "../rules/rule-picture.js";

/** @param {PlaylistItem} item */
export const ruleOf = ({ rule, wiring }) => rule ?? (wiring ? "wired" : DEFAULTS.rule);

/** @param {PlaylistItem} item */
export const roundTitle = (item) =>
  boardTitle({
    rule: ruleOf(item),
    width: item.board?.[0].length ?? item.width ?? DEFAULTS.width,
    height: item.board?.length ?? item.height ?? DEFAULTS.height,
  });

/**
 * @param {PlaylistItem} item
 * @param {boolean} [untimed] as in homework
 */
export const roundTerms = ({ par, goal, time_limit_ms = DEFAULTS.time_limit_ms }, untimed = false) =>
  facts(
    par && phrase("unit.par", { par }),
    !untimed && phrase(goal === "fewest" ? "settings.goal.fewest" : "settings.goal.first"),
    !untimed && clock(time_limit_ms),
  );

/** @param {PlaylistItem} item its board if it has one, and otherwise its rule */
export function roundPicture(item) {
  requireKnown({ rule: ruleOf(item) });
  if (!item.board) return rulePicture(ruleOf(item), true);
  return new Board({ label: "" }).show(Grid.fromRows(item.board), { rule: ruleOf(item), wiring: item.wiring });
}

/** @param {PlaylistItem[]} playlist is refused as it would be for a game */
export const checkPlaylist = (playlist) => api("POST", "/playlists/check", { body: { playlist } });

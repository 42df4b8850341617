/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */

import { boardFrame } from "../board/frame.js";
import { read } from "../compete/shared.js";
import { Grid } from "../game/grid.js";
import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { sentences } from "../lib/format.js";
import { isKey } from "../lib/keys.js";
import { phrase } from "../lib/words.js";
import { Solo } from "../solo/solo.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/**
 * A racer's board as the round left it, if there is something to finish and time to do it.
 * @param {Room} room a finished one
 * @param {string | undefined} player
 */
export function unfinishedBoard(room, player) {
  const rows = room.players.find(({ id }) => id === player)?.board;
  return rows?.some((row) => row.includes("1")) && (room.series?.over ?? true) ? Grid.fromRows(rows) : undefined;
}

/**
 * Lets a racer clear their board after the round, where it counts for nothing.
 * @param {Session} session
 * @param {Room} room a finished one
 * @param {Grid} grid
 */
export function finisher(session, room, grid) {
  const solo = new Solo(room, grid);
  /** @type {Replay | undefined} */
  let replay;
  const hint = async () => {
    // The replay is stored a moment after the round ends.
    const id = (session.mirror?.result ?? session.mirror?.room)?.replay;
    replay ??= id ? /** @type {Replay} */ (await read(`/replays/${id}`)) : undefined;
    if (!replay?.solution || replay.truncated) throw new Problem(phrase("finish.noHint"));
    const seat = replay.players.find(({ id, bot }) => id === session.mirror?.me?.id && !bot)?.seat;
    const raced = replay.presses.filter((press) => press[1] === seat).map(([, , x, y]) => [x, y]);
    solo.hint([...replay.solution, ...raced].map(([x, y]) => y * grid.width + x));
  };
  // Today's board is given away to nobody.
  const daily = room.kind === "daily";
  const hintButton = button(phrase("tool.hint"), hint, { icon: "bulb", hidden: daily });
  solo.board.addEventListener("keydown", (event) => isKey(event, "h") && !daily && hintButton.click());
  const about = sentences(phrase("finish.unranked"), daily && phrase("finish.daily"));
  const content = h(
    "div",
    { class: "finish" },
    boardFrame(solo.board).element,
    h(
      "div",
      { class: "row center" },
      h("p", { class: "muted" }, about),
      solo.status,
      button(phrase("tool.undo"), () => solo.undo(), { icon: "undo" }),
      hintButton,
    ),
  );
  return () => {
    openDialog(phrase("finish.open"), content);
    solo.board.focus();
  };
}

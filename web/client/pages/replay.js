/** @import { Replay } from "../protocol/replay.js" */

import { read } from "../compete/shared.js";
import { requireKnown } from "../game/known.js";
import { ApiError, messageOf, UPGRADE_NEEDED } from "../lib/api.js";
import { findPhrase, phrase } from "../lib/words.js";
import { actions } from "../replay/actions.js";
import { showReplay } from "../replay/player.js";
import { button } from "../ui/controls.js";
import { NOT_MEMBER, showOutdated, showProblem } from "../ui/problem.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function replayPage(main, id) {
  /** @type {Replay} */
  let replay;
  try {
    replay = await read(`/replays/${id}`);
    requireKnown(replay);
  } catch (error) {
    if (error instanceof ApiError && error.code === UPGRADE_NEEDED) return showOutdated(main);
    if (error instanceof ApiError && error.reason === NOT_MEMBER) throw error;
    const title = error instanceof ApiError ? findPhrase(`replay.problem.${error.code}`) : undefined;
    const retry = !title && button(phrase("problem.retry"), () => location.reload(), { class: "primary" });
    return showProblem(main, title ?? phrase("replay.failed"), messageOf(error), retry);
  }

  showReplay(main, replay, actions(replay));
}

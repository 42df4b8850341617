/** @import { Replay } from "../replay/timeline.js" */

import { raceGhost } from "../compete/ghost.js";
import { veiledBoard } from "../compete/lamps.js";
import { requireKnown } from "../game/known.js";
import { api } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { boardTitle, clock, presses } from "../lib/format.js";
import { MODES } from "../modes/modes.js";
import { button } from "../ui/controls.js";

/**
 * Where a "beat my time" link leads. It shows the time to beat, and nothing of the board.
 * @param {HTMLElement} main
 * @param {string} id a replay's
 */
export default async function ghost(main, id) {
  /** @type {Replay} */
  const replay = await api("GET", `/replays/${id}`);
  requireKnown(replay);
  const seat = new URLSearchParams(location.search).get("seat");
  const rival = replay.players.find((player) => String(player.seat) === seat) ?? replay.players[0];
  if (!rival) throw new Error("Nobody played in that round.");
  const { who, presses: made, ms: time } = MODES[replay.mode].record.ghost(replay, rival);
  const title = time === undefined ? "Race a ghost" : `Beat ${clock(time, true)}`;
  setTitle(title);
  main.className = "challenge stack";
  fill(
    main,
    h("h1", {}, title),
    h("p", {}, `${who} made ${presses(made)} on a ${boardTitle(replay)} board of par ${replay.par}.`),
    veiledBoard(5),
    h("p", { class: "muted" }, "You get the same board, and their ghost plays beside you, press for press."),
    button("Race the ghost", () => raceGhost(id, rival.seat), { class: "primary large", icon: "play" }),
  );
}

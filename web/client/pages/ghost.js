/** @import { Replay } from "../protocol/replay.js" */

import { raceGhost } from "../compete/ghost.js";
import { veiledBoard } from "../compete/lamps.js";
import { requireKnown } from "../game/known.js";
import { tellApart } from "../game/namesakes.js";
import { api, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { boardTitle, clock, presses, sentences } from "../lib/format.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { button } from "../ui/controls.js";

/**
 * Where a "beat my time" link leads. It shows what there is to beat, and nothing of the board.
 * @param {HTMLElement} main
 * @param {string} id a replay's
 */
export default async function ghost(main, id) {
  /** @type {Replay} */
  const replay = await api("GET", `/replays/${id}`);
  requireKnown(replay);
  tellApart(replay.players);
  const seat = new URLSearchParams(location.search).get("seat");
  const rival = replay.players.find((player) => String(player.seat) === seat) ?? replay.players[0];
  if (!rival) throw new Problem(phrase("ghost.nobody"));
  const { who, presses: made, ms: time } = MODES[replay.mode].record.ghost(replay, rival);
  const fewest = replay.goal === "fewest";
  const title =
    time === undefined
      ? phrase("ghost.title")
      : phrase("ghost.beat", { mark: fewest ? presses(made) : clock(time, true) });
  const decides = fewest ? phrase("lobby.fewest") : phrase("lobby.first");
  setTitle(title);
  main.className = "challenge stack";
  fill(
    main,
    h("h1", {}, title),
    h("p", {}, phrase("ghost.made", { who, presses: presses(made), board: boardTitle(replay), par: replay.par })),
    veiledBoard(5),
    h("p", { class: "muted" }, sentences(phrase("ghost.about"), decides)),
    button(phrase("ghost.start"), () => raceGhost(id, rival.seat), { class: "primary large", icon: "play" }),
  );
}

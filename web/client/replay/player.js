/** @import { Child } from "../lib/dom.js" */
/** @import { Replay } from "../protocol/replay.js" */

import { whyUnranked } from "../compete/shared.js";
import { tellApart } from "../game/namesakes.js";
import { fill, h, reducedMotion } from "../lib/dom.js";
import { boardTitle, dateText, dayName, facts, parText } from "../lib/format.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { creditNote } from "../modes/race.js";
import { graphView } from "./history.js";
import { laneView, legend, solutionView } from "./lanes.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

const MANY_LANES = 10;

/**
 * Fills the page with a replay's boards, its controls and its graph.
 * @param {HTMLElement} main
 * @param {Replay} replay
 * @param {Child[]} onward what can be done next
 */
export function showReplay(main, replay, onward) {
  tellApart(replay.players);
  const timeline = new Timeline(replay);
  const lanes = timeline.lanes.map((lane) => laneView(timeline, lane));
  const figures = [...lanes.map(({ element }) => element), solutionView(replay)];
  const graph = graphView(timeline);
  const transport = new Transport(timeline, () => {
    for (const view of [...lanes, graph]) view?.update();
  });
  const { round, record } = MODES[replay.mode];
  const layout = round.sharedBoard ? "shared" : figures.length > MANY_LANES ? "many" : "";
  const credits = creditNote(replay.players);
  setTitle(`${phrase("replay.title")}: ${record.headline(replay)}`);
  main.className = "replay stack";
  fill(
    main,
    h(
      "div",
      {},
      h("p", { class: "eyebrow" }, phrase("replay.title")),
      h("h1", {}, record.headline(replay)),
      h("p", { class: "muted" }, describe(replay)),
      credits && h("p", { class: "muted" }, credits),
    ),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: `lanes ${layout}`, "--count": figures.length, "--shape": replay.width / replay.height },
        figures,
      ),
      legend(replay),
      transport.element,
    ),
    graph?.element,
    h("div", { class: "next" }, onward),
  );
  if (!reducedMotion()) transport.play();
}

/** @param {Replay} replay */
function describe(replay) {
  return facts(
    boardTitle(replay),
    phrase("unit.par", { par: parText(replay) }),
    MODES[replay.mode].record.fact(replay),
    replay.assisted && whyUnranked("assisted"),
    replay.daily
      ? phrase("replay.daily", { date: dayName(replay.daily) })
      : dateText(replay.started_at, { dateStyle: "medium" }),
  );
}

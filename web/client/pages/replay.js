/** @import { Replay } from "../replay/timeline.js" */

import { whyUnranked } from "../compete/shared.js";
import { requireKnown } from "../game/known.js";
import { tellApart } from "../game/namesakes.js";
import { ApiError, api, messageOf, UPGRADE_NEEDED } from "../lib/api.js";
import { fill, h, reducedMotion } from "../lib/dom.js";
import { boardTitle, dateText, dayName, facts, parText } from "../lib/format.js";
import { setTitle } from "../lib/title.js";
import { findPhrase, phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { actions } from "../replay/actions.js";
import { graphView } from "../replay/history.js";
import { laneView, legend, solutionView } from "../replay/lanes.js";
import { Timeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";
import { button } from "../ui/controls.js";
import { showOutdated, showProblem } from "../ui/problem.js";

const MANY_LANES = 10;

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function replayPage(main, id) {
  /** @type {Replay} */
  let replay;
  try {
    replay = await api("GET", `/replays/${id}`);
    requireKnown(replay);
  } catch (error) {
    if (error instanceof ApiError && error.code === UPGRADE_NEEDED) return showOutdated(main);
    const title = error instanceof ApiError ? findPhrase(`replay.problem.${error.code}`) : undefined;
    const retry = !title && button(phrase("problem.retry"), () => location.reload(), { class: "primary" });
    return showProblem(main, title ?? phrase("replay.failed"), messageOf(error), retry);
  }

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
    h("div", { class: "next" }, actions(replay)),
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

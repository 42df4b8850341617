/** @import { Replay } from "../replay/timeline.js" */
import { ApiError, api, messageOf } from "../lib/api.js";
import { fill, h, reducedMotion, setTitle } from "../lib/dom.js";
import { boardTitle, clock, count, isolate, parText } from "../lib/format.js";
import { actions } from "../replay/actions.js";
import { graphView } from "../replay/history.js";
import { laneView, legend, solutionView } from "../replay/lanes.js";
import { Timeline } from "../replay/timeline.js";
import { Transport } from "../replay/transport.js";
import { button } from "../ui/controls.js";
import { showProblem } from "../ui/problem.js";

/** @type {Record<string, string | undefined>} */
const PROBLEMS = { not_found: "No such replay", forbidden: "Not yet" };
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
  } catch (error) {
    const title = error instanceof ApiError ? PROBLEMS[error.code] : undefined;
    const retry = !title && button("Try again", () => location.reload(), { class: "primary" });
    return showProblem(main, title ?? "The replay did not load", messageOf(error), retry);
  }

  const timeline = new Timeline(replay);
  const lanes = timeline.lanes.map((lane) => laneView(timeline, lane));
  const figures = [...lanes.map(({ element }) => element), solutionView(replay)];
  const graph = graphView(timeline);
  const transport = new Transport(timeline, () => {
    for (const view of [...lanes, graph]) view?.update();
  });
  const layout = replay.mode === "coop" ? "shared" : figures.length > MANY_LANES ? "many" : "";
  setTitle(`Replay: ${outcome(replay)}`);
  main.className = "replay stack";
  fill(
    main,
    h(
      "div",
      {},
      h("p", { class: "eyebrow" }, "Replay"),
      h("h1", {}, outcome(replay)),
      h("p", { class: "muted" }, facts(replay)),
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
function outcome({ mode, players, winner, duration_ms }) {
  if (mode === "coop") return `Cleared in ${clock(duration_ms, true)}`;
  const best = players.find(({ seat }) => seat === winner);
  if (!best) return "Nobody won";
  const verb = players.length > 1 ? "won" : "cleared it";
  return `${isolate(best.name)} ${best.status === "cleared" ? `${verb} in ${clock(best.time_ms ?? 0, true)}` : "won"}`;
}

/** @param {Replay} replay */
function facts(replay) {
  const day = new Date(replay.started_at).toLocaleDateString("en", { dateStyle: "medium" });
  return [
    boardTitle(replay),
    `par ${parText(replay)}`,
    replay.mode === "coop" && count(replay.players.length, "player"),
    replay.mode === "race" && replay.goal === "fewest" && "fewest presses",
    replay.assisted && "a hint was taken",
    replay.daily ? `the daily board of ${replay.daily}` : day,
  ]
    .filter(Boolean)
    .join(" · ");
}

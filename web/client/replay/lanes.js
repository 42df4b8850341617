/** @import { Mark } from "../board/overlay.js" */
/** @import { Replay } from "../protocol/replay.js" */
/** @import { Lane, Move, Timeline } from "./timeline.js" */
import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { assign, h, setText } from "../lib/dom.js";
import { cellName, clock, ordinal, presses, progressText } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { avatar, playerName, seatColor } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

const PROGRESS = "#5fe3a1";
const WASTE = "#ff8f9a";
/** A larger board shows only its latest marks, since more would hide its lights. */
const MAX_MARKED_SIDE = 32;
const MARKED_PRESSES = { small: 2000, large: 12 };
const MAX_SPOKEN_PRESSES = 100;

/** @param {Replay} replay */
const isLarge = ({ width, height }) => Math.max(width, height) > MAX_MARKED_SIDE;

/**
 * A cell keeps the cross of a wasted press even once that is taken back. The last press has a frame.
 * @param {Move[]} moves
 * @returns {Mark[]}
 */
function marksOf(moves) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { x, y, wasted } of moves) {
    if (wasted === undefined || marks.get(`${x},${y}`)?.shape === "cross") continue;
    marks.set(`${x},${y}`, { x, y, shape: wasted ? "cross" : "dot", color: wasted ? WASTE : PROGRESS });
  }
  const last = moves.at(-1);
  if (last) marks.set("last", { x: last.x, y: last.y, shape: "frame", color: seatColor(last.seat) });
  return [...marks.values()];
}

/**
 * @param {Timeline} timeline
 * @param {Lane} lane
 */
function stateOf(timeline, lane) {
  const { racer } = lane;
  const progress = timeline.progress(lane);
  if (racer?.status === "cleared" && lane.made.length >= racer.presses) return clock(racer.time_ms ?? 0, true);
  if (racer?.status === "forfeited" && timeline.ended) return phrase("racers.forfeited");
  if (!progress) return "";
  return progress.toGo === 0 ? phrase("racers.cleared") : progressText(timeline.replay.goal, progress);
}

/**
 * One board of the replay with its counts.
 * @param {Timeline} timeline
 * @param {Lane} lane
 */
export function laneView(timeline, lane) {
  const { replay } = timeline;
  const { racer } = lane;
  const owner = racer ?? (replay.players.length === 1 ? replay.players[0] : undefined);
  const board = new Board({ label: owner ? phrase("racers.board", { name: owner.name }) : phrase("watch.board") });
  const meter = h("span", { class: "meter", hidden: !replay.to_go, "--seat": seatColor(owner?.seat ?? 0) });
  const [place, state, tally] = [h("span", { class: "badge" }), h("strong"), h("span", { class: "muted" })];
  const who = owner ? [avatar(owner), playerName(owner)] : [icon("people"), phrase("replay.team")];
  const element = h(
    "figure",
    { class: "lane" },
    h("figcaption", {}, who, place),
    board,
    meter,
    h("p", {}, state, tally),
  );

  let shown = -1;
  const update = () => {
    place.hidden = !racer?.place || !timeline.ended;
    setText(place, ordinal(racer?.place ?? 0));
    setText(state, stateOf(timeline, lane));
    if (shown === lane.made.length) return;
    shown = lane.made.length;
    board.show(lane.grid, replay);
    board.setMarks("presses", marksOf(lane.made.slice(-MARKED_PRESSES[isLarge(replay) ? "large" : "small"])));
    assign(meter, { "--share": (timeline.progress(lane)?.percent ?? 0) / 100 });
    setText(
      tally,
      lane.wasted ? phrase("replay.withWaste", { presses: presses(shown), n: lane.wasted }) : presses(shown),
    );
  };
  return { element, update };
}

/**
 * The puzzle with a solution on it.
 * @param {Replay} replay
 */
export function solutionView(replay) {
  if (!replay.solution) return undefined;
  const cells = replay.solution.map(([x, y]) => ({ x, y }));
  const board = new Board({ label: isLarge(replay) ? phrase("replay.cells") : phrase("replay.puzzle") });
  if (isLarge(replay)) {
    const pressed = new Grid(replay.width, replay.height);
    board.show(cells.reduce((grid, { x, y }) => grid.press("single", x, y), pressed));
  } else {
    board.show(Grid.fromRows(replay.board), replay);
    board.setMarks(
      "solution",
      cells.map((cell) => ({ ...cell, shape: "ring", color: PROGRESS })),
    );
  }
  const note = !replay.par_exact ? phrase("replay.maybeShorter") : phrase("replay.anyOrder");
  return h(
    "figure",
    { class: "lane solution" },
    h("figcaption", {}, icon("bulb"), replay.par_exact ? phrase("replay.shortest") : phrase("replay.solution")),
    board,
    h(
      "p",
      {},
      h("strong", {}, presses(cells.length)),
      h("span", { class: "muted" }, isLarge(replay) ? phrase("replay.shownLit", { note }) : note),
    ),
    cells.length <= MAX_SPOKEN_PRESSES && h("p", { class: "visually-hidden" }, cells.map(cellName).join("; ")),
  );
}

/**
 * What the marks mean, and what the replay cannot promise.
 * @param {Replay} replay
 */
export function legend(replay) {
  const key = [
    h("span", {}, h("b", { class: "progress", "aria-hidden": true }, "●"), " ", phrase("replay.progress")),
    h("span", {}, h("b", { class: "waste", "aria-hidden": true }, "✕"), " ", phrase("replay.wasteKey")),
  ];
  const notes = [
    !replay.to_go && replay.presses.length > 0 && phrase("replay.tooLarge"),
    replay.to_go && !replay.to_go_exact && replay.goal === "fewest" && phrase("replay.bounds"),
    replay.truncated && phrase("replay.truncated", { n: replay.presses.length }),
  ];
  return h(
    "p",
    { class: "legend muted" },
    replay.to_go && key[0],
    replay.to_go && key[1],
    notes.map((note) => note && h("span", {}, note)),
  );
}

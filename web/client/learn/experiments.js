// Four experiments that show why the method works. Each takes the presses so far, and says what the board then shows.
/** @import { Cell } from "../protocol/types.js" */
import { Grid } from "../game/grid.js";
import { presses } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { SIDE } from "./lessons.js";

/**
 * @typedef {object} Finding
 * @property {Grid} grid
 * @property {(Cell & { label?: string })[]} [ringed]
 * @property {Cell[]} [dotted]
 * @property {string} says
 * @property {boolean} shown whether the point has been made
 * @property {string} [lookedUp] the row of the table to point out
 */

/**
 * @param {Cell[]} cells
 * @param {Grid} [grid]
 */
const pressed = (cells, grid = new Grid(SIDE, SIDE)) =>
  cells.reduce((each, { x, y }) => each.press("cross", x, y), grid);

/**
 * @param {Cell} a
 * @param {Cell} b
 */
const same = (a, b) => a.x === b.x && a.y === b.y;

/** @param {Cell[]} made gives each cell that is among them an odd number of times */
const oddOnes = (made) =>
  made.filter(
    (cell, i) =>
      made.findIndex((other) => same(cell, other)) === i && made.filter((other) => same(cell, other)).length % 2,
  );

const THREE = [
  { x: 1, y: 1, label: "A" },
  { x: 2, y: 2, label: "B" },
  { x: 3, y: 1, label: "C" },
];

/**
 * Only the three count. Once all are pressed the board is dark, and the next press begins another try.
 * @param {Cell[]} made
 * @returns {Finding}
 */
function order(made) {
  const tries = [""];
  for (const cell of made) {
    const label = THREE.find((each) => same(each, cell))?.label ?? "";
    if (tries[0].length === THREE.length) tries.unshift("");
    if (!tries[0].includes(label)) tries[0] += label;
  }
  const found = [...new Set(tries.filter((each) => each.length === THREE.length).reverse())];
  const left = THREE.filter(({ label }) => !tries[0].includes(label));
  const orders = found.map((each) => [...each].join("–")).join(", ");
  const says = left.length === 0 ? phrase("why.order.again", { orders }) : phrase("why.order.press");
  return { grid: pressed(left), ringed: left.length ? left : THREE, says, shown: found.length > 1 };
}

/**
 * @param {Cell[]} made
 * @returns {Finding}
 */
function twice(made) {
  const dotted = oddOnes(made);
  const says = made.length
    ? phrase("why.twice.count", { presses: presses(made.length), n: dotted.length })
    : phrase("learn.begin");
  return { grid: pressed(made), dotted, says, shown: made.length > 2 && dotted.length === 0 };
}

/**
 * The learner chooses the top row's presses, and the chase follows by itself.
 * @param {Cell[]} made
 * @returns {Finding}
 */
function top(made) {
  const inTopRow = made.filter(({ y }) => y === 0);
  const ringed = oddOnes(inTopRow);
  const grid = pressed(ringed);
  /** @type {Cell[]} */
  const dotted = [];
  for (let y = 1; y < SIDE; y++) {
    const forced = Array.from({ length: SIDE }, (_, x) => ({ x, y })).filter(({ x }) => grid.isLit(x, y - 1));
    dotted.push(...forced);
    pressed(forced, grid);
  }
  const says =
    made.at(-1)?.y !== 0
      ? phrase("why.top.press")
      : phrase(grid.litCount() ? "why.top.leaves" : "why.top.dark", { n: dotted.length });
  return { grid, ringed, dotted, says, shown: inTopRow.length > 2, lookedUp: grid.rows()[SIDE - 1] };
}

export const IMPOSSIBLE = ["10000", "00000", "00000", "00000", "00000"];

/**
 * @param {Cell[]} made
 * @param {Cell[]} proof the editor's, for that board
 * @returns {Finding}
 */
function impossible(made, proof) {
  const grid = pressed(made, Grid.fromRows(IMPOSSIBLE));
  const lit = proof.filter(({ x, y }) => grid.isLit(x, y)).length;
  return { grid, dotted: proof, says: phrase("editor.proof", { dotted: proof.length, lit }), shown: made.length > 4 };
}

/** @type {Record<"order" | "twice" | "top" | "impossible", (made: Cell[], proof: Cell[]) => Finding>} */
export const EXPERIMENTS = { order, twice, top, impossible };

/** @import { Cell, Rule } from "../protocol/types.js" */
import { topPresses } from "../game/chase.js";
import { Grid } from "../game/grid.js";

/** The chase is taught on the classic board. */
export const SIDE = 5;

/** For each bottom row that a chase can leave, the fewest columns to press in the top row. */
export const TOP_PRESSES = new Map(
  Array.from({ length: 2 ** SIDE }, (_, bits) => bits.toString(2).padStart(SIDE, "0")).flatMap((bottom) => {
    const columns = topPresses(Grid.fromRows([...Array(SIDE - 1).fill("0".repeat(SIDE)), bottom]));
    return columns?.length ? [/** @type {const} */ ([bottom, columns])] : [];
  }),
);

/**
 * @typedef {object} Lesson
 * @property {"one" | "overlap" | "rect" | "torus" | "chase" | "bottom" | "alone"} name of its title, text and moral in the catalogue
 * @property {Rule} rule
 * @property {number} side
 * @property {() => Cell[]} deal the presses that light the board, and so also clear it
 * @property {boolean} [guided] shows each next press unasked
 * @property {boolean} [chase] advises chasing the lights
 * @property {boolean} [table] shows what to press for each bottom row
 */

/** @param {string} list cells as two digits each, x and y */
const cells = (list) => () => list.split(" ").map(([x, y]) => ({ x: Number(x), y: Number(y) }));

/** Seven different presses. They always leave a light on, since it takes twelve to cancel out on this board. */
function shuffled() {
  const chosen = new Set();
  while (chosen.size < 7) chosen.add(Math.floor(Math.random() * SIDE * SIDE));
  return [...chosen].map((i) => ({ x: i % SIDE, y: Math.floor(i / SIDE) }));
}

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: "one",
    rule: "cross",
    side: 5,
    deal: cells("22"),
    guided: true,
  },
  {
    name: "overlap",
    rule: "cross",
    side: 4,
    deal: cells("00 11"),
  },
  {
    name: "chase",
    rule: "cross",
    side: SIDE,
    deal: cells("11 31 22 03 34"),
    guided: true,
    chase: true,
  },
  {
    name: "bottom",
    rule: "cross",
    side: SIDE,
    deal: cells("20 11 21 31 02 42 03 23 43 24"),
    guided: true,
    chase: true,
    table: true,
  },
  {
    name: "alone",
    rule: "cross",
    side: SIDE,
    deal: shuffled,
    chase: true,
    table: true,
  },
  {
    name: "rect",
    rule: "rect",
    side: 4,
    deal: cells("13 31 00"),
  },
  {
    name: "torus",
    rule: "torus",
    side: 5,
    deal: cells("00"),
  },
];

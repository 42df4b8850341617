/** @import { Cell, Rule } from "../game/types.js" */
import { SIDE } from "./chase.js";

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} moral shown once the board is dark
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
    title: "One press, five lights",
    text: "Your aim is a dark board. A press flips a light and the four beside it: those that were on go off, and those that were off come on.",
    moral: "That is the Cross rule, the classic one.",
    rule: "cross",
    side: 5,
    deal: cells("22"),
    guided: true,
  },
  {
    title: "Presses overlap",
    text: "A light that is flipped twice is back as it was, so crosses that overlap leave gaps. At an edge the cross is cut short. Two presses clear this board.",
    moral: "Order never matters, and pressing a light again takes the press back.",
    rule: "cross",
    side: 4,
    deal: cells("00 11"),
  },
  {
    title: "The Rectangle rule",
    text: "Here a press flips every light from the top left corner to it. Start with the last light that is on: the lowest row, furthest right.",
    moral: "Always pressing the last light clears any Rectangle board in the fewest presses.",
    rule: "rect",
    side: 4,
    deal: cells("13 31 00"),
  },
  {
    title: "The Torus rule",
    text: "This is the cross again, but the edges wrap around: an arm that leaves on one side comes back on the other. One press clears this board.",
    moral: "On a torus every press flips five lights, even in a corner.",
    rule: "torus",
    side: 5,
    deal: cells("00"),
  },
  {
    title: "Chase the lights",
    text: "Back to Cross, with a method. Press under each light in the top row, which turns that row dark. Then do the same for the next row, and so on down.",
    moral: "That chase ended in the dark. Most leave a few lights in the bottom row.",
    rule: "cross",
    side: SIDE,
    deal: cells("11 31 22 03 34"),
    guided: true,
    chase: true,
  },
  {
    title: "The bottom row",
    text: "On 5×5, a chase can leave only seven patterns. Find yours below, press the marked lights in the top row, and chase once more.",
    moral: "Chase, look up, chase: that clears every 5×5 board that can be cleared.",
    rule: "cross",
    side: SIDE,
    deal: cells("20 11 21 31 02 42 03 23 43 24"),
    guided: true,
    chase: true,
    table: true,
  },
  {
    title: "On your own",
    text: "A board dealt at random. Chase the lights down, look up the bottom row, and chase again.",
    moral: "You can now clear any classic board. Chasing is seldom the shortest way, and finding that is the game.",
    rule: "cross",
    side: SIDE,
    deal: shuffled,
    chase: true,
    table: true,
  },
];

/** @import { Mirror } from "../game/mirror.js" */

/** @typedef {"lobby" | "board" | "racers" | "result"} View what fills the stage */

/**
 * A mode's own parts of the stage, which lie above the board.
 * @typedef {object} Panels
 * @property {HTMLElement[]} elements
 * @property {(mirror: Mirror, view: View) => void} [render]
 * @property {(view: View) => void} [focus] called when a view other than the board or the result begins
 */

export {};

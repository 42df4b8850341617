/** @import { Offers } from "./stuck.js" */
/** @import { Solo } from "./solo.js" */
/** @import { Level } from "../levels/levels.js" */
import { plainAdvice, trickFor } from "../game/trick.js";
import { keepBegun, progress } from "../levels/progress.js";

/** Of a longer attempt, only this many presses are kept for the next visit. */
const MAX_KEPT_PRESSES = 500;

/**
 * @param {Level} level
 * @param {Solo} solo goes on from where this device left the level
 */
export function resumeLevel(level, solo) {
  const begun = progress().begun?.[level.number];
  if (begun) solo.resume({ ...begun, made: begun.made.map(([x, y]) => ({ x, y })) });
}

/**
 * @param {Level} level
 * @param {Solo} solo
 */
export function keepLevel(level, { cleared, state }) {
  /** @type {[number, number][]} */
  const made = state.made.slice(0, MAX_KEPT_PRESSES).map(({ x, y }) => [x, y]);
  const begun = !cleared && (made.length > 0 || state.assisted);
  keepBegun(level.number, begun ? { ...state, made } : undefined);
}

/**
 * The help that a level has for someone who is stuck. The easier board is its own, with half of the presses made.
 * @param {Level} level
 * @param {Solo} solo
 * @returns {Offers}
 */
export function offersFor(level, solo) {
  const wayOut = () => solo.wayOut(level.solution, level.quiet);
  const easier = () => {
    solo.restart();
    solo.resume({ made: wayOut().slice(0, Math.ceil(level.solution.length / 2)), ms: 0, assisted: true });
  };
  const trick = () => {
    solo.noteHelp();
    return trickFor(level, solo.board.grid) ?? (() => plainAdvice(wayOut().at(0)));
  };
  return { restart: () => solo.restart(), easier: level.solution.length > 1 ? easier : undefined, trick };
}

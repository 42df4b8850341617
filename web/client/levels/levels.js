/** @import { Progress } from "../lib/storage.js" */
/** @import { Rule } from "../protocol/types.js" */
import catalogue from "./catalogue.js";

/** @typedef {"patterns" | "edges" | "chasing" | "shortcuts" | "rect" | "torus" | "diagonal" | "holes" | "wirings"} Chapter */

/**
 * A level is its own circuit. Its cells are numbered row by row, from 0.
 * @typedef {object} Level
 * @property {number} number from 1
 * @property {Chapter} chapter
 * @property {Rule} rule
 * @property {string[]} board
 * @property {number[]} [wiring]
 * @property {number[]} solution a shortest one, so its length is par
 * @property {number[][]} quiet a basis of the sets of presses that change nothing
 */

export const LEVELS = /** @type {Level[]} */ (catalogue.map((level, index) => ({ ...level, number: index + 1 })));

export const CHAPTERS = [...new Set(LEVELS.map(({ chapter }) => chapter))];

/**
 * Where to go on: a half-played level, or else the next that is not won, or else the next that lacks a star.
 * @param {Pick<Progress, "stars" | "last" | "playing">} progress
 */
export function levelToPlay({ stars, last = 0, playing }) {
  if (playing) return LEVELS.at(playing - 1);
  const onward = [...LEVELS.slice(last), ...LEVELS.slice(0, last)];
  return onward.find(({ number }) => !stars[number - 1]) ?? onward.find(({ number }) => stars[number - 1] < 3);
}

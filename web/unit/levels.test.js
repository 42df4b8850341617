import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "../client/game/grid.js";
import { shortestFrom } from "../client/game/shortest.js";
import { CHAPTERS, LEVELS, levelToPlay } from "../client/levels/levels.js";
import words from "../client/words/en/index.js";

function pressed(level, cells) {
  const grid = Grid.fromRows(level.board);
  for (const cell of cells) grid.press(level, cell % grid.width, Math.floor(cell / grid.width));
  return grid;
}

test("hints clear every level, from the start and after stray presses", () => {
  for (const level of LEVELS) {
    assert.equal(shortestFrom(level.solution, level.quiet, []).length, level.solution.length);
    for (const made of [[], [1, 4, 4, 7]]) {
      const owed = shortestFrom(level.solution, level.quiet, made);
      assert.equal(pressed(level, [...made, ...owed]).litCount(), 0, `level ${level.number}`);
    }
  }
});

test("a hint follows a player who is on the way to another solution", () => {
  for (const { solution, quiet } of LEVELS.filter((level) => level.quiet.length > 0)) {
    const [last, ...made] = shortestFrom(solution, [], quiet.at(-1));
    assert.deepEqual(shortestFrom(solution, quiet, made), [last]);
  }
});

test("every chapter has its words", () => {
  for (const chapter of CHAPTERS) assert.ok(words[`chapter.${chapter}`] && words[`chapter.${chapter}.idea`], chapter);
});

test("the way on is the next level that is not won, and then the next that lacks a star", () => {
  const next = (stars, last) => levelToPlay({ stars, last })?.number;
  const perfect = LEVELS.map(() => 3);
  assert.deepEqual([next([]), next([1, 0, 3]), next([1, 0, 3], 3), next([3], LEVELS.length)], [1, 2, 4, 2]);
  assert.deepEqual([next(perfect.with(4, 2), 9), next(perfect)], [5, undefined]);
});

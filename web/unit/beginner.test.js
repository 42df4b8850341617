import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "../client/game/grid.js";
import { isStuck, trickFor } from "../client/game/trick.js";
import { LEVELS } from "../client/levels/levels.js";
import { greedyPress, seeded } from "./beginner.js";

const SLIPS = 0.1;
const PATIENCE = 40;

/** Whether a newcomer clears a level. One press in ten lands anywhere, even while they follow the trick. */
function wins(level, random) {
  const grid = Grid.fromRows(level.board);
  const advise = trickFor(level, grid);
  for (let presses = 0; presses < PATIENCE && grid.litCount() > 0; presses++) {
    const meant = isStuck(presses, level.solution.length) ? advise(grid).cell : greedyPress(grid, level, random);
    const slip = { x: Math.floor(random() * grid.width), y: Math.floor(random() * grid.height) };
    const { x, y } = random() < SLIPS ? slip : meant;
    grid.press(level, x, y);
  }
  return grid.litCount() === 0;
}

test("a newcomer who takes the help wins the first three boards at least nine times in ten", (t) => {
  const random = seeded(1);
  const winners = Array.from({ length: 500 }).filter(() => LEVELS.slice(0, 3).every((level) => wins(level, random)));
  t.diagnostic(`${winners.length} of 500 won all three`);
  assert.ok(winners.length >= 450, `${winners.length} of 500`);
});

test("the trick clears every level that has one, after any presses", () => {
  const random = seeded(2);
  const withTrick = LEVELS.filter((level) => trickFor(level, Grid.fromRows(level.board)));
  assert.equal(withTrick.length, 62);
  for (const level of withTrick) {
    const grid = Grid.fromRows(level.board);
    const advise = trickFor(level, grid);
    for (let i = 0; i < 5; i++)
      grid.press(level, Math.floor(random() * grid.width), Math.floor(random() * grid.height));
    for (let presses = 0; grid.litCount() > 0; presses++) {
      assert.ok(presses < 2 * grid.cells.length, `level ${level.number}`);
      const { x, y } = advise(grid).cell;
      grid.press(level, x, y);
    }
  }
});

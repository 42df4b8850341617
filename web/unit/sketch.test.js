import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "../client/game/grid.js";
import { inverted, sameWires, wired, withHole, withoutHole } from "../client/game/sketch.js";

const grid = Grid.fromRows(["1100", "0110", "0010"]);
const [A, B] = [
  { x: 1, y: 1 },
  { x: 2, y: 2 },
];

test("holes that are filled again, in either order, leave the board as it was", () => {
  const imported = { grid, rule: "wired", wiring: [48, 56, 272, 16, 18, 471, 16, 80, 16, 24, 17, 16] };
  for (const sketch of [{ grid, rule: "diagonal" }, { grid, rule: "torus" }, imported]) {
    for (const order of [
      [A, B],
      [B, A],
    ]) {
      const cut = withHole(withHole(sketch, A), B);
      assert.deepEqual(cut.grid.rows(), ["1100", "0010", "0000"]);
      assert.deepEqual(
        order.reduce((each, cell) => withoutHole(each, cell, sketch), cut),
        sketch,
      );
    }
  }
});

test("a hole that came with the board is filled with the board's own pattern", () => {
  const whole = wired({ grid, rule: "diagonal" });
  const holed = withHole(whole, A);
  assert.ok(!sameWires(holed, whole));
  assert.ok(sameWires(withoutHole(holed, A, holed), whole));
});

test("inverting leaves a hole dark", () => {
  const holed = withHole({ grid, rule: "cross" }, A);
  assert.deepEqual(inverted(holed.grid, holed.wiring).rows(), ["0011", "1001", "1101"]);
});

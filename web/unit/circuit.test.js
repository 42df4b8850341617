import assert from "node:assert/strict";
import { test } from "node:test";
import { isHole } from "../client/game/circuit.js";
import { districtSides, harder } from "../client/game/difficulty.js";
import { districtsOf, freeDistrict } from "../client/game/districts.js";
import { Grid } from "../client/game/grid.js";
import { puzzlePath, readPuzzle } from "../client/game/puzzle-link.js";
import { resized, wired, withHole, withLight, withoutHole } from "../client/game/sketch.js";
import { starsFor } from "../client/game/stars.js";

const pressed = (circuit, width, height, x, y) => new Grid(width, height).press(circuit, x, y).rows().join("/");

test("a press follows the diagonals, its own wires, and its district's walls", () => {
  assert.equal(pressed("diagonal", 3, 3, 1, 1), "101/010/101");
  assert.equal(pressed({ rule: "wired", wiring: [0, 0, 0, 0, 1 + 32 + 128, 0, 0, 0, 511] }, 3, 3, 1, 1), "100/001/010");
  assert.equal(pressed({ rule: "wired", wiring: [0, 0, 0, 0, 0, 0, 0, 0, 511] }, 3, 3, 2, 2), "000/011/011");
  assert.equal(pressed({ rule: "cross", district: 3 }, 6, 3, 3, 0), "000110/000100/000000");
  assert.equal(pressed({ rule: "torus", district: 3 }, 6, 3, 3, 0), "000111/000100/000100");
  assert.equal(pressed({ rule: "rect", district: 3 }, 6, 3, 4, 1), "000110/000110/000000");
});

test("a hole toggles nothing and is toggled by nothing", () => {
  const size = { width: 3, height: 1 };
  const holes = (wiring) => [0, 1, 2].map((x) => isHole(wiring, size, { x, y: 0 }));
  assert.deepEqual(holes([48, 0, 2]), [false, false, true]);
});

test("a wired board's link holds its wiring", () => {
  const circuit = { rule: "wired", wiring: [48, 24] };
  assert.equal(puzzlePath(circuit, Grid.fromRows(["11"])), "/b/wired-2x1-wA~GAYA");
  assert.deepEqual(readPuzzle("wired-2x1-wA%7EGAYA.").circuit, circuit);
  const large = {
    circuit: { rule: "wired", wiring: Array.from({ length: 1024 }, (_, i) => (i * 37) % 512) },
    grid: new Grid(32, 32),
  };
  assert.deepEqual(readPuzzle(puzzlePath(large.circuit, large.grid).slice(3)), large);
  for (const code of ["wired-2x1-wA", "wired-2x1-wA~GAY", "cross-2x1-wA~GAYA"])
    assert.equal(readPuzzle(code), undefined, code);
});

test("a hole that is cut and filled leaves the plain rule, and a resized sketch keeps its lights and holes", () => {
  const behaviour = ({ grid: { width, height, cells }, wiring }) =>
    Array.from(cells, (_, i) => pressed({ rule: "wired", wiring }, width, height, i % width, Math.floor(i / width)));
  const plain = wired({ grid: Grid.fromRows(["110", "010", "001"]), rule: "cross" });
  const cut = withHole(plain, { x: 1, y: 1 });
  assert.deepEqual(withLight(cut, { x: 1, y: 1 }, true).grid.rows(), ["110", "000", "001"]);
  assert.deepEqual(behaviour(withoutHole(cut, { x: 1, y: 1 })), behaviour(plain));
  const wider = resized(cut, 4, 2);
  assert.deepEqual(wider.grid.rows(), ["1100", "0000"]);
  assert.deepEqual(behaviour(wider), behaviour(withHole({ grid: new Grid(4, 2), rule: "cross" }, { x: 1, y: 1 })));
});

test("a free district is lit, empty of people, and as near the edge as can be", () => {
  const grid = new Grid(9, 9);
  for (const [x, y] of [
    [0, 0],
    [4, 4],
    [8, 8],
  ])
    grid.press("single", x, y);
  const choice = (crowds) => freeDistrict(districtsOf(grid, 3), new Map(crowds), { x: 5, y: 5 }).index;
  assert.deepEqual(
    [
      choice([]),
      choice([[8, 1]]),
      choice([
        [8, 1],
        [0, 1],
      ]),
      choice([
        [8, 2],
        [0, 1],
        [4, 3],
      ]),
    ],
    [8, 0, 4, 0],
  );
  assert.deepEqual([districtSides(40, 40), districtSides(5, 5), districtSides(17, 17)], [[5, 4, 8], [], []]);
});

test("stars go by presses against par, and the ladder by one press at a time", () => {
  assert.deepEqual([starsFor(7, 7), starsFor(7, 7, true), starsFor(12, 7), starsFor(13, 7)], [3, 2, 2, 1]);
  const board = { rule: "cross", width: 5, height: 5 };
  assert.deepEqual(
    [harder({ ...board, par: 7 }), harder({ ...board, par: 10 })],
    [
      { width: 5, height: 5, par: 8 },
      { width: 6, height: 6, par: 11 },
    ],
  );
});

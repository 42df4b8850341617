import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../client/board/viewport.js";
import { Grid } from "../client/game/grid.js";
import { puzzlePath, readPuzzle } from "../client/game/puzzle-link.js";
import { clock, isolate, ordinal } from "../client/lib/format.js";
import { useWords } from "../client/lib/words.js";
import phrases from "../client/words/en/index.js";

test("each rule toggles its lights", () => {
  for (const [rule, x, y, rows] of [
    ["cross", 1, 1, "0100/1110/0100"],
    ["cross", 3, 0, "0011/0001/0000"],
    ["torus", 3, 0, "1011/0001/0001"],
    ["rect", 2, 1, "1110/1110/0000"],
    ["single", 2, 1, "0000/0010/0000"],
  ]) {
    const grid = new Grid(4, 3).press(rule, x, y);
    assert.equal(grid.rows().join("/"), rows, rule);
    assert.equal(grid.press(rule, x, y).litCount(), 0);
  }
});

test("a board's link keeps its form, and comes back whole at every size", () => {
  assert.equal(puzzlePath({ rule: "cross" }, Grid.fromRows(["1100", "0101", "0010"])), "/b/cross-4x3-xSA");
  for (const [width, height] of [
    [1, 1],
    [3, 7],
    [8, 8],
    [256, 1],
    [256, 256],
  ]) {
    const grid = new Grid(
      width,
      height,
      new Uint8Array(width * height).map((_, i) => ((i * i) % 7) % 2),
    );
    const path = puzzlePath({ rule: "rect" }, grid);
    assert.ok(path.split("#")[0].length < 2000, "a proxy takes the path");
    assert.deepEqual(readPuzzle(path.slice("/b/".length)), { circuit: { rule: "rect" }, grid });
  }
});

test("a damaged link is never read as some other board", () => {
  for (const code of ["", "cross-4x3-xS", "cross-4x3-xSAA", "torus-2x6-xSA", "cross-0x3-x", "cross-257x1-x"]) {
    assert.equal(readPuzzle(code), undefined, code);
  }
});

test("every corner of a large board can be brought into view, and zooming keeps its anchor", () => {
  const view = new Viewport();
  view.layout({ width: 336, height: 480 }, { width: 256, height: 256 }, true);
  for (const corner of [
    { x: 0, y: 0 },
    { x: 255, y: 0 },
    { x: 255, y: 255 },
  ]) {
    view.reveal(corner);
    const { x, y } = view.toElement({ x: corner.x + 0.5, y: corner.y + 0.5 });
    assert.ok(x > 90 && x < 246 && y > 90 && y < 390, `clear of the minimap: ${x}, ${y}`);
  }
  view.centreOn({ x: 100, y: 100 });
  const anchor = view.toBoard(50, 60);
  view.zoom(2, 50, 60);
  assert.deepEqual(view.toBoard(50, 60), anchor);
  view.zoom(0);
  assert.deepEqual(view.visible(), { left: 0, top: 0, right: 256, bottom: 256 });
});

test("a board that grows because it zooms does not shrink again", () => {
  for (let width = 300; width < 1000; width++) {
    for (const board of [
      { width: 30, height: 3 },
      { width: 13, height: 1 },
    ]) {
      const view = new Viewport();
      view.layout({ width, height: Math.round((width * board.height) / board.width) }, board, true);
      const before = view.zoomable;
      if (before) view.layout({ width, height: 500 }, board, true);
      assert.equal(view.zoomable, before, `${board.width}×${board.height} in ${width} px`);
    }
  }
});

test("times, places and names are written plainly", () => {
  useWords({ locale: "en", phrases });
  assert.deepEqual([clock(-5), clock(65_399, true), clock(3_725_000)], ["0:00", "1:05.3", "1:02:05"]);
  assert.deepEqual([1, 2, 3, 11, 13, 21].map(ordinal), ["1st", "2nd", "3rd", "11th", "13th", "21st"]);
  assert.equal(isolate("a\u2069\u202eb"), "\u2068ab\u2069");
});

test("a rule that is not known is never played as another", () => {
  assert.throws(() => new Grid(3, 3).press("spiral", 1, 1), /no such rule: spiral/);
  assert.throws(() => readPuzzle("spiral-3x3-XQA"), { code: "upgrade_needed" });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../client/replay/timeline.js";

const race = {
  mode: "race",
  rule: "rect",
  board: ["10", "00"],
  par: 1,
  duration_ms: 900,
  players: [{ seat: 3 }, { seat: 0 }],
  presses: [
    [0, 3, 1, 0],
    [200, 0, 1, 1],
    [200, 3, 1, 0],
    [700, 3, 0, 0],
  ],
  to_go: [2, 2, 1, 0],
  percent: [0, 0, 0, 100],
  wasted: [0, 1],
};

const picture = (timeline) =>
  timeline.lanes.map((lane) => [lane.grid.rows().join(), timeline.progress(lane)?.toGo, lane.wasted]);

test("a timeline shows the same at a moment from whichever side it is reached", () => {
  const timeline = new Timeline(race);
  const moments = {
    0: [
      ["10,00", 1, 0],
      ["10,00", 1, 0],
    ],
    199: [
      ["01,00", 2, 1],
      ["10,00", 1, 0],
    ],
    200: [
      ["10,00", 1, 1],
      ["01,11", 2, 1],
    ],
    900: [
      ["00,00", 0, 1],
      ["01,11", 2, 1],
    ],
  };
  for (const ms of [0, 199, 200, 900, 200, 199, 900, 0]) {
    timeline.seek(ms);
    assert.deepEqual(picture(timeline), moments[ms], `at ${ms}`);
  }
});

test("a step is one press, even where two share a moment, and stops at the ends", () => {
  const timeline = new Timeline(race);
  const step = (by) => {
    timeline.step(by);
    return [timeline.position, timeline.ms, timeline.ended];
  };
  assert.deepEqual(step(-1), [0, 0, false]);
  assert.deepEqual(step(2), [2, 200, false]);
  assert.deepEqual(step(1), [3, 200, false]);
  assert.deepEqual(step(10), [4, 900, true]);
});

test("a shared board takes everyone's presses, and none is judged without the server's counts", () => {
  const timeline = new Timeline({ ...race, mode: "coop", to_go: undefined });
  timeline.seek(900);
  assert.deepEqual(picture(timeline), [["11,11", undefined, 0]]);
});

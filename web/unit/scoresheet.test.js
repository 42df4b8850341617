import assert from "node:assert/strict";
import { test } from "node:test";
import { Scoresheet } from "../client/game/scoresheet.js";

const told = (from, moves, wasted = []) => ({
  from,
  steps: moves.map(([seat]) => [0, seat, 0, 0, 5]),
  percent: moves.map(([, percent]) => percent),
  wasted,
});

test("the lead passes to whoever gets further, and not to one who draws level", () => {
  const sheet = new Scoresheet();
  const leads = [
    [0, 0],
    [0, 20],
    [1, 20],
    [1, 30],
    [1, 40],
  ].map((move, i) => {
    sheet.addPresses(told(i, [move]), 100 * i);
    return sheet.lead;
  });
  assert.deepEqual(leads, [undefined, { seat: 0 }, { seat: 0 }, { seat: 1, takenAt: 300 }, { seat: 1, takenAt: 300 }]);
});

test("a recap after a lost connection is no change of the lead, and wasted presses count from the round's first", () => {
  const sheet = new Scoresheet();
  sheet.addPresses(
    told(0, [
      [0, 20],
      [1, 30],
    ]),
    1,
  );
  sheet.addPresses(
    told(0, [
      [0, 20],
      [1, 30],
    ]),
    2,
  );
  sheet.addPresses(told(2, [[0, 20]], [2]), 3);
  assert.deepEqual(sheet.lead, { seat: 1 });
  assert.deepEqual(
    sheet.detail.presses.map(({ wasted }) => wasted),
    [false, false, true],
  );
});

test("in a hidden race, racers who are level when first seen have no leader", () => {
  const sheet = new Scoresheet();
  const leaderAfter = (a, b) => {
    sheet.setStandings(
      [
        [0, a],
        [1, b],
      ],
      1,
    );
    return sheet.lead?.seat;
  };
  assert.deepEqual(
    [leaderAfter(20, 20), leaderAfter(20, 40), leaderAfter(40, 40), leaderAfter(60, 40)],
    [undefined, 1, 1, 0],
  );
  sheet.forget(0);
  assert.equal(sheet.lead, undefined);
});

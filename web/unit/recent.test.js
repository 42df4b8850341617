import assert from "node:assert/strict";
import { test } from "node:test";
import { recentGames } from "../client/compete/recent.js";
import { creditNote } from "../client/modes/race.js";

test("a match is one game with its own rounds, even one that ended before any", () => {
  const matches = [90, 50, 20].map((at) => ({ at, pool: "small" }));
  const recent = [{ at: 70 }, { at: 50, pool: "small" }, { at: 40, pool: "small" }, { at: 20, pool: "small" }];
  const listed = recentGames({ recent, matches }).map(({ match, rounds }) => [match?.at, rounds.map(({ at }) => at)]);
  assert.deepEqual(listed, [
    [90, []],
    [undefined, [70]],
    [50, [50, 40]],
    [20, [20]],
  ]);
});

test("a credit for ping is explained where it has put a slower time first, and only there", () => {
  const results = (time_ms) => [
    { name: "Ann", status: "cleared", place: 1, time_ms, credit_ms: 300 },
    { name: "Bo", status: "cleared", place: 2, time_ms: 2000 },
  ];
  assert.ok(creditNote(results(2200)));
  assert.ok(!creditNote(results(1900)));
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { isTimed, PATIENCE_MS, readClock } from "../client/game/clock.js";

const START = 100_000;
const LIMIT = START + 60_000;
const race = (more) => ({
  mode: "race",
  phase: "playing",
  starts_at: START,
  time_limit_ms: 60_000,
  players: [],
  ...more,
});

test("the clock stops where the socket was lost, however long that lasts", () => {
  for (const now of [START + 5000, START + 5001, LIMIT + 60_000]) {
    assert.deepEqual(readClock(race(), { now, lostAt: START + 5000 }), { time: START + 5000, stands: "silence" });
  }
});

test("a late answer stops nothing, and a missing one stops the clock where it was asked for", () => {
  const askedAt = START + 5000;
  const late = askedAt + PATIENCE_MS - 1;
  assert.deepEqual(readClock(race(), { now: late, askedAt }), { time: late });
  const stopped = { time: askedAt, stands: "silence" };
  assert.deepEqual(readClock(race(), { now: late + 1, askedAt }), stopped);
  assert.deepEqual(readClock(race(), { now: LIMIT, askedAt, lostAt: askedAt + 5000 }), stopped);
});

test("no countdown runs out before the server has said so", () => {
  for (const [room, deadline] of [
    [race(), LIMIT],
    [race({ mode: "event" }), LIMIT],
    [race({ phase: "countdown" }), START],
    [race({ phase: "finished", next_at: 200_000 }), 200_000],
    [race({ phase: "lobby", starts_at: 0, next_at: 200_000 }), 200_000],
  ]) {
    assert.deepEqual(readClock(room, { now: deadline + 100 }), { time: deadline - 1 });
    assert.deepEqual(readClock(room, { now: deadline + PATIENCE_MS }), { time: deadline - 1, stands: "silence" });
  }
  assert.deepEqual(readClock(race({ mode: "coop" }), { now: 2 * LIMIT }), { time: 2 * LIMIT });
});

test("the clock runs on where this device is known to be the one that is cut off", () => {
  assert.deepEqual(readClock(race(), { now: START + 9000, lostAt: START, cutOff: true }), { time: START + 9000 });
});

test("a clock that the server has stopped stands, whatever the connection does", () => {
  for (const contact of [{}, { lostAt: START + 8000 }, { cutOff: true }]) {
    const read = (room) => readClock(room, { now: LIMIT + 9000, ...contact });
    assert.deepEqual(read(race({ stopped_at: START + 7 })), { time: START + 7, stands: "outage" });
    assert.deepEqual(read(race({ paused_at: START + 7 })), { time: START + 7 });
  }
});

test("nothing is said to stand still where no clock runs", () => {
  for (const room of [race({ phase: "lobby" }), race({ phase: "finished" }), race({ mode: "coop", starts_at: 0 })]) {
    assert.deepEqual(readClock(room, { now: 9000, lostAt: 0 }), { time: 9000 });
  }
  assert.equal(isTimed(race({ phase: "lobby", players: [{ forfeits_at: 5 }] })), true);
});

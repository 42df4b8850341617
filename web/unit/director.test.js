import assert from "node:assert/strict";
import { test } from "node:test";
import { Director } from "../client/watch/director.js";

const listed = (watch, phase = "playing", online = 2) => ({ watch, phase, online });
const choice = (director, lobby, room, stillMs, now = 1) =>
  director.choose(lobby, now, room && { room, stillMs })?.watch;

test("the director sees a game out, shows its result, and moves on", () => {
  const [lobby, director] = [[listed("a"), listed("b")], new Director()];
  assert.equal(choice(director, lobby), "a");
  assert.equal(choice(director, lobby, listed("b"), 20_000), "b");
  assert.equal(choice(director, lobby, listed("b", "finished"), 1000), "b");
  assert.equal(choice(director, lobby, { ...listed("b", "finished"), series: { played: 1 } }, 6000), "b");
  assert.equal(choice(director, lobby, listed("b", "finished"), 6000), "a");
});

test("it does not go back and forth between two idle games, nor leave one for a lobby", () => {
  const [lobby, director] = [[listed("a"), listed("b"), listed("c", "lobby")], new Director()];
  assert.equal(choice(director, lobby, listed("a"), 50_000), "b");
  assert.equal(choice(director, lobby, listed("b"), 50_000, 50_000), "b");
  assert.equal(choice(director, lobby, listed("b"), 130_000, 130_000), "a");
});

test("a room that is empty or gone is not shown", () => {
  const director = new Director();
  assert.equal(choice(director, [listed("a", "playing", 0)]), undefined);
  assert.equal(choice(director, [listed("a", "playing", 0)], listed("a"), 6000), undefined);
  assert.equal(choice(director, [listed("b", "lobby")], listed("a"), 0), "b");
});

test("skipping goes round all the rooms", () => {
  const [lobby, director] = [[listed("a"), listed("b"), listed("c")], new Director()];
  const skips = ["a", "b", "c"].map((shown, i) => director.skip(lobby, i + 1, shown).watch);
  assert.deepEqual(skips, ["b", "c", "a"]);
  assert.equal(director.skip([listed("a")], 4, "a"), undefined);
});

test("after the viewer has skipped through every room, a finished game still gives way to one in play", () => {
  const [lobby, director] = [[listed("a"), listed("b", "finished"), listed("c", "lobby")], new Director()];
  assert.equal(director.skip(lobby, 1, "c").watch, "a");
  director.skip(lobby, 2, "a");
  assert.equal(choice(director, lobby, listed("b", "finished"), 6000, 7000), "a");
});

test("a hidden race, which tells of no press, is given longer than an open one", () => {
  const lobby = [listed("a"), listed("b")];
  for (const hidden of [{ hide_boards: true }, { goal: "fewest" }]) {
    assert.equal(choice(new Director(), lobby, { ...listed("a"), ...hidden }, 100_000), "a");
    assert.equal(choice(new Director(), lobby, { ...listed("a"), ...hidden }, 200_000), "b");
  }
});

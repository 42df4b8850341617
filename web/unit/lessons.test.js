import assert from "node:assert/strict";
import { test } from "node:test";
import { Attempt } from "../client/learn/attempt.js";
import { LESSONS, TOP_PRESSES } from "../client/learn/lessons.js";

function follow(attempt) {
  for (let advice = attempt.advice(); advice && attempt.presses < 100; advice = attempt.advice()) {
    attempt.press(advice.cell);
  }
  return attempt;
}

const lesson = (name) => LESSONS.find((lesson) => lesson.name === name);

test("the advice clears every lesson's board, after a wrong press at any cell and any point", () => {
  for (const lesson of LESSONS) {
    for (let cell = 0; cell < lesson.side ** 2; cell++) {
      for (let before = 0; before < 12; before++) {
        const attempt = new Attempt(lesson);
        assert.ok(!attempt.cleared);
        while (attempt.presses < before && !attempt.cleared) attempt.press(attempt.advice().cell);
        attempt.press({ x: cell % lesson.side, y: Math.floor(cell / lesson.side) });
        assert.ok(follow(attempt).cleared, `${lesson.name}: cell ${cell} after ${before} presses`);
      }
    }
  }
});

test("the lessons' boards are as their texts say", () => {
  assert.equal(TOP_PRESSES.size, 7);
  assert.equal(follow(new Attempt(lesson("overlap"))).presses, 2);
  assert.equal(follow(new Attempt(lesson("torus"))).presses, 1);
  assert.equal(follow(new Attempt(lesson("chase"))).presses, 5);
  assert.deepEqual(new Attempt(lesson("bottom")).grid.rows(), ["00000", "00000", "00000", "00000", "11011"]);
});

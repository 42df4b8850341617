import assert from "node:assert/strict";
import { test } from "node:test";
import { Stopwatch } from "../client/solo/stopwatch.js";

test("a stopwatch counts only while it runs and the page is in sight", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  globalThis.document = new EventTarget();
  const watch = new Stopwatch();
  const pass = (ms, hidden) => {
    Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
    now += ms;
    return watch.ms;
  };
  watch.set(5, true);
  assert.deepEqual([pass(10, false), pass(1000, true), pass(20, false)], [15, 15, 35]);
  watch.set(watch.ms, false);
  assert.deepEqual([pass(1000, true), pass(1000, false)], [35, 35]);
});

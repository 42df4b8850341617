import assert from "node:assert/strict";
import { test } from "node:test";
import { asDigits, withoutInvisibleEnd } from "../client/lib/typed.js";

test("a code reads the same however it was typed", () => {
  for (const typed of [
    "383830",
    "383 83O",
    "383-83o",
    "٣٨٣٨٣٠",
    "۳۸۳۸۳۰",
    "३८३८३०",
    "３８３８３０",
    "\u200e383–830\u200b",
  ])
    assert.equal(asDigits(typed), "383830", typed);
  assert.equal(asDigits("l2x"), "12x");
});

test("a fragment loses only what does not show at its end", () => {
  const cases = {
    "#thA%E2%80%8B%C2%A0": "#thA",
    "#a%C3%A4%EF%BB%BF": "#a%C3%A4",
    "#a%E2%80%8Bb": "#a%E2%80%8Bb",
    "#a%E2": "#a%E2",
  };
  for (const [sent, tidy] of Object.entries(cases)) assert.equal(withoutInvisibleEnd(sent), tidy);
});

// Text as people type it, and as their apps pass it on.

const DIGIT = /\p{Nd}/u;

/** @param {string} digit of any script, each of which has its ten in a row */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** @param {string} typed a number, perhaps in groups, in another script, or with letters that look like digits */
export const asDigits = (typed) =>
  typed
    .normalize("NFKC")
    .replace(/[\s\p{P}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[oоο]/giu, "0")
    .replace(/[Il]/g, "1")
    .replace(/\p{Nd}/gu, digitValue);

/** @param {string} fragment of an address, without what does not show at its end. The server sees to the rest of a link */
export function withoutInvisibleEnd(fragment) {
  const trim = (/** @type {string} */ escapes) =>
    encodeURI(decodeURI(escapes).replace(/[\s\p{Default_Ignorable_Code_Point}]+$/u, ""));
  try {
    return fragment.replace(/(%[89a-f][\da-f]|%20)+$/i, trim);
  } catch {
    return fragment;
  }
}

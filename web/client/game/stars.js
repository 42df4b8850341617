/**
 * Three stars for par, two for up to half as many presses again and one more, and one for any clear.
 * A hint costs the third.
 * @param {number} presses
 * @param {number} par
 */
export function starsFor(presses, par, assisted = false) {
  if (presses <= par && !assisted) return 3;
  return presses <= Math.ceil(par * 1.5) + 1 ? 2 : 1;
}

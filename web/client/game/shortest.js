/**
 * The fewest presses that clear a board from where it stands. Presses commute and undo themselves, so every solution
 * is one of the start board's, plus the presses made since, plus some quiet patterns.
 * @param {number[]} solution of the start board, as cells' numbers
 * @param {number[][]} quiet a basis of the sets of presses that change nothing
 * @param {number[]} made
 * @returns {number[]} in reading order
 */
export function shortestFrom(solution, quiet, made) {
  const all = [oddOnes([...solution, ...made])];
  for (const pattern of quiet) all.push(...all.map((each) => oddOnes([...each, ...pattern])));
  return all.reduce((best, each) => (each.length < best.length ? each : best)).sort((a, b) => a - b);
}

/** @param {number[]} cells of which those that come an even number of times cancel out */
function oddOnes(cells) {
  /** @type {Set<number>} */
  const odd = new Set();
  for (const cell of cells) {
    if (odd.has(cell)) odd.delete(cell);
    else odd.add(cell);
  }
  return [...odd];
}

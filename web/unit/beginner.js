// A model of a newcomer, who knows the rule and no method.

/** Numbers from 0 up to 1, the same for each seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Any of the presses that leave the fewest lights on. */
export function greedyPress(grid, circuit, random) {
  const presses = Array.from(grid.cells, (_, i) => {
    const [x, y] = [i % grid.width, Math.floor(i / grid.width)];
    return { x, y, lit: grid.clone().press(circuit, x, y).litCount() };
  });
  const best = presses.filter(({ lit }) => lit === Math.min(...presses.map((each) => each.lit)));
  return best[Math.floor(random() * best.length)];
}

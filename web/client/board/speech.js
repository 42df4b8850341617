// A board in words, for a screen reader.
/** @import { Circuit } from "../game/circuit.js" */
/** @import { Grid } from "../game/grid.js" */
/** @import { Cell } from "../protocol/types.js" */
import { districtOf, isHole, NEIGHBOURS, wiresOf } from "../game/circuit.js";
import { cellName, lightsOn, sentences } from "../lib/format.js";
import { findPhrase, phrase } from "../lib/words.js";

/** More lights than this are counted, and not named. */
const MAX_NAMED = { changed: 9, onBoard: 200 };

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];

/**
 * @param {Grid} grid
 * @param {number} y
 */
export function describeRow(grid, y) {
  const columns = upTo(grid.width).filter((x) => grid.isLit(x, y));
  if (columns.length === 0) return phrase("board.rowDark", { row: y + 1 });
  return phrase("board.rowLit", { row: y + 1, columns: columns.map((x) => x + 1).join(", ") });
}

/** @param {Grid} grid is read row by row, leaving out the dark ones */
export function describeBoard(grid) {
  const { width, height } = grid;
  const rows = upTo(height).filter((y) => upTo(width).some((x) => grid.isLit(x, y)));
  return sentences(
    phrase("board.all", { width, height, lights: lightsOn(grid.litCount()) }),
    ...(grid.litCount() > MAX_NAMED.onBoard ? [phrase("board.tooMany")] : rows.map((y) => describeRow(grid, y))),
  );
}

/**
 * Which lights a press has changed, each by where it lies from the pressed one.
 * @param {Grid} before
 * @param {Grid} after
 * @param {Cell} pressed
 */
export function describeChange(before, after, pressed) {
  const changed = upTo(after.cells.length).filter((i) => after.cells[i] !== before.cells[i]);
  /** @param {number} i */
  const nameOf = (i) => {
    const cell = { x: i % after.width, y: Math.floor(i / after.width) };
    const way = NEIGHBOURS.find(({ dx, dy }) => cell.x === pressed.x + dx && cell.y === pressed.y + dy);
    return way ? findPhrase(`board.way.${way.bit}`) : cellName(cell);
  };
  const [off, on] = [0, 1].map((state) => {
    const lights = changed.filter((i) => after.cells[i] === state);
    if (lights.length === 0) return "";
    return changed.length > MAX_NAMED.changed
      ? phrase("board.lights", { n: lights.length })
      : lights.map(nameOf).join("; ");
  });
  return sentences(off && phrase("board.wentOff", { lights: off }), on && phrase("board.wentOn", { lights: on }));
}

/**
 * @param {Grid} grid
 * @param {Circuit} circuit
 * @param {Cell} cell
 */
export function describeCell(grid, circuit, cell) {
  const { wiring, district, rule } = circuit;
  if (isHole(wiring, grid, cell)) return `${phrase("board.hole")}, ${cellName(cell)}`;
  const state = `${grid.isLit(cell.x, cell.y) ? phrase("board.lit") : phrase("board.dark")}, ${cellName(cell)}`;
  if (district && rule !== "single") {
    const area = districtOf(circuit, grid, cell);
    const within = cellName({ x: cell.x - area.left, y: cell.y - area.top });
    return `${state}; ${grid.isDark(area) ? phrase("board.districtDone") : phrase("board.inDistrict", { cell: within })}`;
  }
  if (!wiring) return state;
  const ways = wiresOf(wiring, grid, cell).map(({ bit }) => findPhrase(`board.way.${bit}`));
  return `${state}; ${ways.length > 0 ? phrase("board.flips", { ways: ways.join(", ") }) : phrase("board.flipsNothing")}`;
}

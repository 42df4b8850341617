// Who owns which cells of a shared board, and who sees which lights.
/** @import { Cell, Room } from "../protocol/types.js" */
import { reach } from "./circuit.js";
import { Grid } from "./grid.js";

/**
 * @param {Pick<Room, "owners" | "width">} room
 * @param {Cell} cell
 */
export const ownerOf = ({ owners, width }, { x, y }) => owners?.[y * width + x];

/** @param {Room} room whose seats that have a share are listed */
export const holdersOf = ({ players, owners }) => players.filter(({ seat }) => owners?.includes(seat));

/**
 * What a player under hidden shares knows of the board: their own lights, and those that they are being shown.
 * @param {Room} room
 * @returns {{ lights: Grid, sight: Grid } | undefined} undefined for someone who sees it all
 */
export function knownOf({ board, in_sight, shown }) {
  if (!board || !in_sight) return undefined;
  /**
   * @param {string[]} own
   * @param {string[]} [others]
   */
  const either = (own, others = own) => {
    const [a, b] = [Grid.fromRows(own), Grid.fromRows(others)];
    return new Grid(
      a.width,
      a.height,
      a.cells.map((cell, i) => cell | b.cells[i]),
    );
  };
  return { lights: either(board, shown?.board), sight: either(in_sight, shown?.in_sight) };
}

/**
 * Puts out the lights that are out of sight, since a press says nothing of whether it turned those on or off.
 * @param {Grid | undefined} grid
 * @param {Grid | undefined} sight
 */
export function forgetUnseen(grid, sight) {
  if (grid && sight) grid.cells.set(grid.cells.map((cell, i) => cell & sight.cells[i]));
  return grid;
}

/**
 * For each light, the seats whose presses toggle it.
 * @param {Room} room
 */
export function viewersOf(room) {
  const { owners = [], width } = room;
  /** @type {Set<number>[]} */
  const viewers = owners.map(() => new Set());
  for (const [i, seat] of owners.entries()) {
    for (const { left, top } of reach(room, room, { x: i % width, y: Math.floor(i / width) }))
      viewers[top * width + left].add(seat);
  }
  return viewers.map((seats) => [...seats].sort());
}

// Playing a board with shares.
import { isDeepStrictEqual } from "node:util";
import { until } from "./harness.js";
import { mainBoard, playable, press, solve } from "./play.js";

/** Waits until so many players hold shares of a board in play, and gives the room. */
export const sharedBy = (room, players, patienceMs) =>
  until(
    async () => {
      const now = await room.read();
      return now.phase === "playing" && new Set(now.owners).size === players && now;
    },
    `${players} shares`,
    patienceMs,
  );

/** The first cell of a seat's share. */
export function cellOf({ owners, width }, seat) {
  const index = owners.indexOf(seat);
  return [index % width, Math.floor(index / width)];
}

/** Has each press of a solution made on its owner's page. The pages are in the order of their seats. */
export async function clearShares(room, pages) {
  const { board, rule, wiring, owners, width } = await room.read();
  for (const [seat, page] of pages.entries()) {
    await playable(page);
    const shown = () =>
      mainBoard(page)
        .getByRole("gridcell")
        .evaluateAll((cells) => cells.map((cell) => /yours/.test(cell.ariaLabel ?? cell.textContent)));
    const own = owners.map((owner) => owner === seat);
    await until(async () => isDeepStrictEqual(await shown(), own), "the page to say which cells are its own");
  }
  for (const [x, y] of solve(board, { rule, wiring })) await press(pages[owners[y * width + x]], x, y);
}

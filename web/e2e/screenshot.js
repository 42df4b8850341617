// Plays a little of a game for three, and saves one player's screen as docs/screenshot.png.
import { join } from "node:path";
import { ROOT, startServer, stopAll, until } from "./harness.js";
import { mainBoard, playable, pointOf, press, sees, shownRows, solve } from "./play.js";
import { figure, makeRoom, marks, say } from "./rooms.js";

const server = await startServer();
try {
  const room = await makeRoom(server, { width: 11, height: 7, par: 22 }, "Amber Moth");
  const amber = await room.open({ viewport: { width: 1200, height: 700 } });
  await playable(amber);
  const [owl, fox] = [await room.join("Ivory Owl"), await room.join("Coral Fox")];
  const pages = [amber, owl, fox];
  for (const page of pages) await playable(page);
  await say(owl, "I'll chase the left side down");
  await say(amber, "Leave the bottom row for last");
  await say(fox, "Top right is mine");
  await sees(amber, "Top right is mine");
  const solution = solve(await shownRows(amber));
  for (const [index, cell] of solution.slice(0, 7).entries()) await press(pages[index % 3], ...cell);
  await until(async () => (await figure(amber, "time")) >= "0:12");
  await owl.mouse.move(...(await pointOf(owl, 1, 4)));
  await fox.mouse.move(...(await pointOf(fox, 8, 1)));
  await amber.mouse.move(...(await pointOf(amber, 6, 4)));
  await until(async () => (await marks(mainBoard(amber), "cursors")).some(({ x }) => Math.floor(x) === 8));
  await amber.screenshot({ path: join(ROOT, "docs/screenshot.png") });
} finally {
  await stopAll();
}

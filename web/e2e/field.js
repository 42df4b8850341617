// Reports the frame times of an event's host: node e2e/field.js [racers] [seconds]
// Each racer presses twice a second, one press in three a useful one, and stops when the time is up.
import { timeFrames } from "./frames.js";
import { startServer, stopAll } from "./harness.js";
import { click, solve } from "./play.js";
import { Racer } from "./racer.js";
import { heading, makeRoom } from "./rooms.js";

const [count = 1000, seconds = 7] = process.argv.slice(2).map(Number);
const [racers, timers] = [[], []];
const server = await startServer();
try {
  const playlist = [{ width: 7, height: 7, par: 14 }];
  const room = await makeRoom(server, { mode: "event", seats: count, teams: 4, countdown_ms: 0, playlist });
  const page = await room.open({ reducedMotion: "no-preference" });
  while (racers.length < count) {
    const batch = Array.from({ length: Math.min(50, count - racers.length) }, () => Racer.join([server], room.id));
    racers.push(...(await Promise.all(batch)));
  }
  await heading(page, `${count.toLocaleString("en")} racers are here`);
  await click(page, "Start round 1");
  for (const racer of racers) await racer.playing(1);
  const solution = solve(racers[0].room.board);
  for (const [index, racer] of racers.entries()) {
    const plan = solution.flatMap((cell, step) => ((index + step) % 5 ? [[0, 0], [0, 0], cell] : [cell]));
    const press = () => plan.length && racer.pressAll([plan.shift()]).catch(() => {});
    timers.push(setTimeout(() => timers.push(setInterval(press, 500)), (index * 500) / count));
  }
  const table = { "big screen": await timeFrames(page, seconds) };
  await page.getByRole("radio", { name: "Racers" }).check();
  table.boards = await timeFrames(page, seconds);
  console.log(`${count} racers. Times are ms: the page's main thread, and the gaps between frames.`);
  console.table(table);
} finally {
  for (const timer of timers) clearInterval(timer);
  for (const racer of racers) racer.sleep();
  await stopAll();
}

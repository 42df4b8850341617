// Reports a page's frame times in a crowded room: node e2e/crowd.js [players] [side] [seconds]
// Each of the crowd presses twice a second and moves its cursor four times, and stops when the time is up.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { timeFrames } from "./frames.js";
import { checkScreen, startServer, stopAll } from "./harness.js";
import { playable } from "./play.js";
import { heading, makeRoom } from "./rooms.js";

const [players = 200, side = 64, seconds = 10] = process.argv.slice(2).map(Number);
const crowd = [];

/** A player that reads nothing, on a bare socket, so that the crowd leaves the processor to the page. */
async function joinCrowd(server, id) {
  const { token } = await server.guest();
  const headers = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": randomBytes(16).toString("base64"),
  };
  const [, socket] = await once(get(`${server.url}/ws/${id}`, { headers }), "upgrade");
  socket.on("error", () => socket.destroy()).resume();
  const send = (message) => {
    // Padded, every message has a two-byte length. A mask of zeros leaves it as it is.
    const text = Buffer.from(JSON.stringify(message).padEnd(126));
    socket.write(Buffer.concat([Buffer.of(0x81, 0xfe, text.length >> 8, text.length & 255, 0, 0, 0, 0), text]));
  };
  const wander = (at) => Math.min(side - 0.01, Math.max(0, at + Math.random() - 0.5));
  let [x, y, beat] = [Math.random() * side, Math.random() * side, 0];
  send({ t: "hello", role: "player", token, client: "crowd" });
  const timer = setInterval(() => {
    [x, y] = [wander(x), wander(y)];
    send({ t: "cursor", x, y });
    if (++beat % 2 === 0) send({ t: "press", n: beat / 2, round: 1, x: Math.floor(x), y: Math.floor(y) });
  }, 250);
  crowd.push(timer);
}

const server = await startServer();
try {
  const room = await makeRoom(server, { width: side, height: side, seats: 1000 });
  const page = await room.open({ reducedMotion: "no-preference" });
  await playable(page);
  for (let joined = 0; joined < players; joined++) await joinCrowd(server, room.id);
  await heading(page, `${(players + 1).toLocaleString("en")} players`);
  await sleep(2000);

  const pressed = async () => (await room.read()).players.reduce((sum, { presses }) => sum + presses, 0);
  const table = {};
  for (const panning of [false, true]) {
    const before = await pressed();
    const frames = await timeFrames(page, seconds, panning);
    table[panning ? "panning" : "still"] = {
      ...frames,
      "presses a second": Math.round(((await pressed()) - before) / seconds),
    };
  }
  console.log(
    `${players} players on ${side}×${side}. Times are ms: the page's main thread, and the gaps between frames.`,
  );
  console.table(table);
  for (const timer of crowd) clearInterval(timer);
  await checkScreen(page, "crowd");
} finally {
  for (const timer of crowd) clearInterval(timer);
  await stopAll();
}

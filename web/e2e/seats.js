// Players without screens, for tests of what others see. Each has a socket and the client's own mirror of the room.
import assert from "node:assert/strict";
import { WebSocket } from "ws";
import { Mirror } from "../client/game/mirror.js";
import { Outbox } from "../client/game/outbox.js";
import { closeWithPages, until } from "./harness.js";

/** Opens a room and seats the named players, each on the next of the nodes. The first is the host. */
export async function seatPlayers(nodes, settings, ...names) {
  const guests = await Promise.all(names.map((name) => nodes[0].guest(name)));
  const room = await nodes[0].api("POST", "/rooms", settings, guests[0].token);
  const players = [];
  for (const [i, { token }] of guests.entries()) players.push(await seat(nodes[i % nodes.length], room.id, token));
  return { room, players };
}

let clients = 0;

/** Seats one guest through a node. They go offline when the test ends, and do not reconnect. */
export async function seat(node, id, token) {
  const socket = new WebSocket(`${node.url.replace("http", "ws")}/ws/${id}`);
  closeWithPages(() => socket.terminate());
  const outbox = new Outbox();
  const problems = [];
  let mirror;
  socket.on("open", () =>
    socket.send(JSON.stringify({ t: "hello", role: "player", token, client: `seat${clients++}` })),
  );
  socket.on("error", (error) => problems.push(error.message));
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.t === "welcome") mirror = new Mirror(message.room, message.you, message.departed_presses);
    else mirror?.apply(message, Date.now());
    if (message.t === "refused" || message.t === "error") problems.push(message.message);
    outbox.acknowledge(message, mirror?.shared ?? false);
  });

  const untilUnlessRefused = (probe, what) =>
    until(() => {
      assert.deepEqual(problems, []);
      return probe();
    }, what);
  const send = async (command) => {
    const whole = { round: mirror.room.round, ...command };
    const { n } = outbox.add(whole, performance.now());
    socket.send(JSON.stringify({ ...whole, n }));
    // Whoever leaves gets no other answer than the close.
    const left = () => command.t === "leave" && socket.readyState === WebSocket.CLOSED;
    await untilUnlessRefused(() => outbox.pending.length === 0 || left(), `the answer to ${command.t}`);
  };
  await untilUnlessRefused(() => mirror, "a welcome");
  return {
    room: () => mirror.room,
    send,
    press: (x, y) => send({ t: "press", x, y }),
    /** Waits for the round's replay, and gives its id. */
    replay: () => until(() => mirror.room.replay, "the replay"),
    playing: () => until(() => mirror.room.phase === "playing", "the round to begin"),
  };
}

/** Makes everyone ready, and waits for the race to begin. */
export async function startRace(players) {
  for (const player of players) await player.send({ t: "ready" });
  for (const player of players) await player.playing();
}

// Players without screens, for tests of what others see. They are the client's own sessions, in a spare page.
import { join } from "node:path";
import { ROOT, visit } from "./harness.js";

/** Opens a room and seats the named players, each on the next of the nodes. The first is the host. */
export async function seatPlayers(nodes, settings, ...names) {
  const guests = await Promise.all(names.map((name) => nodes[0].guest(name)));
  const room = await nodes[0].api("POST", "/rooms", settings, guests[0].token);
  const pages = await Promise.all(nodes.map((node) => visit(node, "/nowhere")));
  const players = [];
  for (const [i, { token }] of guests.entries()) players.push(await seat(pages[i % pages.length], room.id, token));
  return { room, players };
}

/** Seats one guest, from a page that is on the right node. */
export async function seat(page, id, token) {
  // The server offers only whole pages, so the session's source comes from the disk.
  await page.route("/assets/source/**", (route) =>
    route.fulfill({ path: join(ROOT, "web/client", route.request().url().split("/assets/source/")[1]) }),
  );
  const session = await page.evaluateHandle(
    async ([id, token]) => {
      const { Session } = await import("/assets/source/game/session.js");
      return new Session(id, "player", () => token);
    },
    [id, token],
  );
  const room = () => session.evaluate((session) => session.mirror.room);
  const answered = () => page.waitForFunction((session) => session.mirror && !session.pending.length, session, POLL);
  const send = async (command) => {
    await session.evaluate(
      (session, command) => session.command({ round: session.mirror.room.round, ...command }),
      command,
    );
    await answered();
  };
  await answered();
  return {
    room,
    send,
    press: (x, y) => send({ t: "press", x, y }),
    /** Waits for the round's replay, and gives its id. */
    replay: async () =>
      (await page.waitForFunction((session) => session.mirror.room.replay, session, POLL)).jsonValue(),
    playing: () => page.waitForFunction((session) => session.mirror.room.phase === "playing", session, POLL),
  };
}

const POLL = { polling: 20 };

/** Makes everyone ready, and waits for the race to begin. */
export async function startRace(players) {
  for (const player of players) await player.send({ t: "ready" });
  for (const player of players) await player.playing();
}

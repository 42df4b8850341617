// What a page goes through when the servers behind it come and go.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { closePages, eventually, ROOT, startCluster, stopAll, until, visit } from "../harness.js";
import { playable, press, sees, shownRows } from "../play.js";
import { freePort } from "../ports.js";
import { BOARD, makeRoom, startRace } from "../rooms.js";
import { needing, startCaddy } from "./hosts.js";

after(stopAll);
afterEach(closePages);

/** Caddy with the example's configuration, on loopback alone. */
async function startProxy(nodes) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { SITE: url, NODES: nodes.map((node) => new URL(node.url).host).join(" ") };
  await startCaddy(url, readFileSync(join(ROOT, "deploy/proxy/Caddyfile"), "utf8"), env);
  await until(async () => (await fetch(`${url}/readyz`).catch(() => undefined))?.ok, "the proxy");
  return { url };
}

const pressesOf = async (room) => (await room.read()).players.map((player) => player.presses);

test(
  "two players behind the proxy finish a race while the nodes are replaced one by one",
  needing("caddy"),
  async () => {
    const nodes = await startCluster("--drain=300ms", "--trusted-proxies=127.0.0.1");
    const proxy = await startProxy(nodes);
    const room = await makeRoom(nodes[0], { mode: "race", board: BOARD, countdown_ms: 0 });
    const amber = await visit(proxy, room.path, { guest: room.host });
    await eventually(() => pressesOf(room), [0]);
    const birch = await room.join("Birch", {}, { url: proxy.url, guest: (name) => nodes[0].guest(name) });
    await startRace(amber, birch);

    for (const [i, node] of nodes.entries()) {
      const stopped = node.stop("SIGTERM");
      await press(amber, 2 * i, 2 * i);
      await stopped;
      await press(birch, 4, i);
      await node.start();
      await eventually(() => pressesOf(room), [i + 1, i + 1]);
    }
    await press(amber, 4, 4);

    await sees(birch, /Amber. wins/);
    await sees(amber, "You win");
    assert.deepEqual(await pressesOf(room), [3, 2]);
  },
);

test("a page says why it waits while Redis is away, and its press then counts once", async () => {
  const nodes = await startCluster();
  const room = await makeRoom(nodes[0], { board: BOARD });
  const [amber, birch] = [await room.open(), await room.join("Birch", {}, nodes[1])];
  for (const page of [amber, birch]) await playable(page);

  nodes.redis.kill("SIGSTOP");
  await press(amber, 0, 0);
  for (const page of [amber, birch]) await sees(page, /cannot use its storage/);
  assert.deepEqual(await shownRows(birch), BOARD);

  nodes.redis.kill("SIGCONT");
  for (const page of [amber, birch]) await eventually(() => shownRows(page), ["00000", "00100", ...BOARD.slice(2)]);
  // A node refuses reads until its next heartbeat has got through.
  await eventually(async () => (await pressesOf(room).catch(() => [])).sort(), [0, 1]);
});

// The programs in examples/, run as their comments say.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { frameOf, signIn, startSite } from "../club.js";
import { startFilter } from "../filter.js";
import { closePages, eventually, launch, ROOT, startServer, stopAll, until, visit } from "../harness.js";
import { press, rowsOf, sees, shownRows, solve } from "../play.js";
import { BOARD, makeRoom, startRace } from "../rooms.js";

afterEach(closePages);
after(stopAll);

test("the bot wins a race, through a restart of the server", async () => {
  const server = await startServer();
  const room = await makeRoom(server, { mode: "race", board: BOARD, countdown_ms: 0 });
  const page = await room.open();
  // Node.js 20 has its WebSocket behind a flag.
  const bot = launch(process.execPath, [
    "--experimental-websocket",
    join(ROOT, "examples/bot/bot.mjs"),
    server.url + room.path,
  ]);
  await startRace(page);
  await until(async () => (await room.read()).players[1].presses > 0, `a press: ${bot.output}`);
  await server.stop();
  await server.start();
  await sees(page, /Node bot. wins/);
  const { presses } = await server.api("GET", `/replays/${await until(async () => (await room.read()).replay)}`);
  const cells = presses.map(([, , x, y]) => `${x} ${y}`);
  assert.deepEqual(cells, [...new Set(cells)], "a press was made twice");
});

test("two members race in the site's frame, one without WebSockets, and a node dies as the round ends", async () => {
  const { nodes, results } = await startSite();
  const amber = await visit(nodes[0], "/");
  await signIn(amber, "Amber");
  await amber.getByRole("button", { name: "Open a race" }).click();
  await amber.waitForURL(/room=\w/);

  const proxy = await startFilter(nodes);
  const birch = await visit(nodes[0], amber.url(), { proxy: { server: proxy.url } });
  await signIn(birch, "Birch Ü");
  const [loser, winner] = [await frameOf(amber), await frameOf(birch)];
  for (const frame of [loser, winner]) {
    const marked = () => frame.locator(".name.member bdi").allTextContents();
    await eventually(async () => [...new Set(await marked())].sort(), ["Amber", "Birch Ü"]);
    assert.equal(await frame.locator("header.site").count(), 0);
  }
  await startRace(loser, winner);

  const cells = solve(await shownRows(winner));
  for (const [x, y] of cells.slice(0, -1)) await press(winner, x, y);
  await eventually(
    async () => solve(await rowsOf(loser.locator("lights-board:not(:has([role=grid]))").first())).length,
    1,
  );
  proxy.afterPost = () => nodes[1].process.kill("SIGKILL");
  await press(winner, ...cells.at(-1));
  await sees(loser, /Birch Ü. wins/);
  await sees(birch, `You won in ${cells.length} presses.`);
  if (process.env.SHOTS) await birch.screenshot({ path: join(ROOT, "web/e2e/shots/example-site.png") });
  assert.equal(proxy.posted.size, 2, "posts went through both nodes");
  assert.equal(await until(() => nodes[1].process.signalCode), "SIGKILL");

  await until(() => results().length > 0, "the site to have the result");
  await eventually(async () => {
    await amber.goto("/");
    return amber.getByRole("row").allInnerTexts();
  }, ["Birch Ü\t1"]);
});

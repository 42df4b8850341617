// The game on the internet: by HTTPS, under a path of another site, and in another site's page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { binary, closePages, launch, ROOT, startRedis, startServer, stopAll, until, visit } from "../harness.js";
import { clearBoard, click, playable, sees, unfold } from "../play.js";
import { freePort } from "../ports.js";
import { BOARD, heading, makeRoom, startRace } from "../rooms.js";
import { getTrusting, needing, startCaddy, startNginx, startPebble } from "./hosts.js";

afterEach(closePages);
after(stopAll);

const BASE = "/games/lights";
const PUZZLE = "/b/cross-3x3-XQA";

/** Opens a race from a board's link, and gives the link that its host is offered to share. */
async function invite(page) {
  await click(page, /^Race/);
  await page.waitForURL(/\/r\//);
  await click(page, "Invite");
  await page.waitForFunction(() => document.querySelector("dialog img")?.naturalWidth > 0);
  const link = await page.getByRole("dialog").getByRole("textbox").first().inputValue();
  await page.keyboard.press("Escape");
  return link;
}

async function race(winner, loser) {
  await loser.getByRole("button", { name: "Ready", exact: true }).waitFor();
  await startRace(winner, loser);
  await clearBoard(winner);
  await sees(winner, "You win");
  await sees(loser, / wins/);
}

test(
  "two players race over HTTPS through two nodes, which asked for one certificate",
  needing("pebble-ari"),
  async () => {
    const [redis, plain, ...ports] = [await startRedis(), await freePort(), await freePort(), await freePort()];
    const pebble = await startPebble(plain, ports[0]);
    const nodes = ports.map((port, i) => {
      const addresses = [`--addr=127.0.0.1:${port}`, `--http-addr=${i ? "none" : `127.0.0.1:${plain}`}`];
      return { url: `https://localhost:${port}`, args: [...addresses, "--redis", redis.url, ...pebble.flags] };
    });
    // The second starts once the first can answer a challenge, and so while that is asking.
    launch(binary(), nodes[0].args);
    await until(() => fetch(`http://127.0.0.1:${plain}/readyz`).catch(() => undefined), "the first node");
    launch(binary(), nodes[1].args);
    for (const { url } of nodes) await until(() => getTrusting(pebble.root, `${url}/readyz`), "Pebble's certificate");

    // Chromium does not know Pebble's root, against which the certificates have just been checked.
    const unchecked = { ignoreHTTPSErrors: true };
    const amber = await visit(nodes[0], `http://127.0.0.1:${plain}${PUZZLE}`, unchecked);
    assert.equal(amber.url(), nodes[0].url + PUZZLE);
    const link = await invite(amber);
    assert.ok(link.startsWith(`${nodes[0].url}/r/`), link);
    const birch = await visit(nodes[1], new URL(link).pathname, unchecked);
    assert.match((await (await birch.reload()).securityDetails()).issuer, /^Pebble/);
    await race(amber, birch);
    assert.equal(pebble.issued(), 1);
  },
);

/** The manual's settings for a proxy, with the server's address in them. */
function fromManual(proxy, server) {
  const manual = readFileSync(join(ROOT, "docs/hosting/addresses.md"), "utf8");
  return new RegExp(`\`\`\`${proxy}\n([^\`]+)`).exec(manual)[1].replace("127.0.0.1:8081", new URL(server.url).host);
}

for (const [proxy, start] of Object.entries({
  nginx: startNginx,
  caddy: (url, block) => startCaddy(url, `{\n}\n${url} {\n${block}}\n`),
})) {
  test(`two players race under a path behind ${proxy}, and a level opens offline`, needing(proxy), async () => {
    const site = { url: `http://127.0.0.1:${await freePort()}` };
    const server = await startServer("--trusted-proxies=127.0.0.1", "--public-url", site.url + BASE);
    await start(site.url, fromManual(proxy, server));
    const amber = await visit(site, BASE, { serviceWorkers: "allow" });
    assert.equal(amber.url(), `${site.url}${BASE}/`);
    const strays = [];
    amber.context().on("request", (request) => request.url().includes(`${BASE}/`) || strays.push(request.url()));
    await amber.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await amber.goto(BASE + PUZZLE);
    const link = await invite(amber);
    // A sentence has left its full stop on the link.
    await race(amber, await visit(site, `${link}.`));

    await server.stop();
    await (await amber.context().newCDPSession(amber)).send("Network.clearBrowserCache");
    await amber.goto(`${BASE}/levels/1`);
    await playable(amber);
    assert.deepEqual(strays, []);
  });
}

/** Another site, whose every page frames the address in its query. */
async function startBlog() {
  const blog = createServer(({ url }, answer) => {
    const frame = `<iframe src="${url.split("?")[1] ?? ""}" title="Game" width="400" height="640"></iframe>`;
    answer.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><h1>A blog</h1>${frame}`);
  });
  await once(blog.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://localhost:${blog.address().port}` };
}

test("another site calls the API, and any may frame pages, whose ways out open new tabs", async () => {
  const blog = await startBlog();
  const server = await startServer("--origins", blog.url, "--embed-origins", "*");
  const page = await visit(blog, "/");
  const name = await page.evaluate(async (api) => {
    const { token } = await (await fetch(`${api}/players`, { method: "POST" })).json();
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    return (await (await fetch(`${api}/players/me`, { method: "PATCH", headers, body: '{"name":"Fern"}' })).json())
      .name;
  }, `${server.url}/api/v1`);
  assert.equal(name, "Fern");

  const framed = async (path) => {
    await page.goto(`/?${server.url}${path}`);
    return (await page.locator("iframe").elementHandle()).contentFrame();
  };
  const tabFrom = async (action) => {
    const [tab] = await Promise.all([page.context().waitForEvent("page"), action()]);
    await tab.waitForURL(`${server.url}/**`);
    const { pathname } = new URL(tab.url());
    await tab.close();
    return pathname;
  };
  const level = await framed("/levels/1");
  await playable(level);
  assert.equal(await tabFrom(() => level.locator("header a").first().click()), "/");
  await clearBoard(level);
  await sees(level, "Next level");
  if (process.env.SHOTS) await page.screenshot({ path: join(ROOT, "web/e2e/shots/framed-level.png") });
  await level.getByRole("link", { name: "Next level" }).click();
  await heading(level, "Level 2");

  const puzzle = await framed(PUZZLE);
  assert.equal(await tabFrom(() => click(puzzle, /^Race/)), PUZZLE);

  const room = await makeRoom(server, { mode: "race", board: BOARD, countdown_ms: 0 });
  const watching = await framed(`/w/${room.watch}`);
  const racers = [await room.open(), await room.join("Birch")];
  await race(...racers);
  await unfold(watching);
  const replay = watching.getByRole("link", { name: /replay/i }).first();
  await replay.waitFor();
  const { pathname } = new URL(await replay.getAttribute("href"), server.url);
  const replaying = await framed(pathname);
  await replaying.getByRole("slider").waitFor();
  assert.match(await tabFrom(() => click(replaying, /ghost/i)), /^\/(ghost|r)\//);
});

// The game in a site that knows its users, and what that site's operator sees.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import {
  checkScreen,
  closePages,
  eventually,
  newPage,
  ROOT,
  startCluster,
  startServer,
  stopAll,
  until,
  visit,
} from "../harness.js";
import { clearBoard, click, playable, sees } from "../play.js";
import { BOARD, heading, makeRoom, say } from "../rooms.js";

const [SECRET, TOKEN] = ["a secret that the site shares with the game", "the-operators-own-token"];
const HOOK_SECRET = `whsec_${Buffer.from(SECRET).toString("base64")}`;

function jwtFor(name) {
  const claims = { sub: `id-of-${name}`, name, aud: "lightsout", exp: Math.floor(Date.now() / 1000) + 600 };
  const signed = [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}

/** A site whose pages frame ?src, and vouch for ?name. It keeps what is posted to it. */
async function startSite() {
  const hooks = [];
  const listener = createServer(async (request, answer) => {
    if (request.method === "POST") hooks.push(JSON.parse(Buffer.concat(await request.toArray())));
    const query = new URL(request.url, "http://site").searchParams;
    const vouch = { type: "lightsout:identify", jwt: query.get("name") && jwtFor(query.get("name")) };
    answer.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><body style="margin:0"><script>
      heard = [];
      vouch = ${JSON.stringify(vouch)};
      onmessage = ({ data, source, origin }) =>
        data.type === "lightsout:ready" ? source.postMessage(vouch, origin) : heard.push(data);
      </script><iframe src="${query.get("src") ?? ""}" style="display:block;border:0;width:100%;height:100vh"></iframe>`);
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = listener.address();
  return { url: `http://localhost:${port}`, hook: `http://127.0.0.1:${port}/hook`, hooks };
}

let site;
let server;
const startGame = (...flags) => startServer("--identity-secret", SECRET, "--embed-origins", site.url, ...flags);
before(async () => {
  site = await startSite();
  const words = ["--site-name", "Lantern <Club>", "--welcome", "Tuesdays at eight."];
  server = await startGame(
    "--webhook-url",
    site.hook,
    "--webhook-secret",
    HOOK_SECRET,
    "--operator-token",
    TOKEN,
    ...words,
  );
});
afterEach(closePages);
after(stopAll);

async function framed(page, game, path, name = "") {
  await page.goto(`${site.url}/?${new URLSearchParams({ src: game.url + path, name })}`);
  return (await page.locator("iframe").elementHandle()).contentFrame();
}

const signOut = (page) =>
  page.evaluate(() => {
    window.vouch = { type: "lightsout:identify" };
    frames[0].postMessage(window.vouch, "*");
  });

/** Axe does not reach into another site's frame, so this only takes the pictures. */
async function shoot(page, name) {
  if (!process.env.SHOTS) return;
  for (const [look, width, height] of [
    ["phone", 360, 640],
    ["sideways", 740, 330],
    ["desktop", 1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await page.screenshot({ path: join(ROOT, `web/e2e/shots/${name}-${look}.png`) });
  }
}

const member = (game, name) => game.api("POST", "/players/identify", { jwt: jwtFor(name) });
const stored = (frame) => frame.evaluate(() => JSON.parse(localStorage.lightsout));

test("a member plays in a bare frame, and the site hears of the win twice: in its page and by its webhook", async () => {
  const room = await makeRoom(server, { board: BOARD }, "Amber ✓");
  const guest = await room.open();
  const page = await newPage(site);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  const frame = await framed(page, server, `${room.path}?bare=1`, "Amber");
  await playable(frame);
  assert.equal(await frame.locator("header.site, footer").count(), 0);
  await frame.getByRole("textbox").last().fill("hello");
  await page.keyboard.press("Enter");
  await say(guest, "hello too");
  await eventually(() => guest.locator(".lines .name.member bdi").allTextContents(), ["Amber"]);
  await checkScreen(guest, "member-mark");
  await shoot(page, "bare-room");

  await clearBoard(frame);
  await eventually(
    () => page.evaluate(() => heard.map(({ type, presses }) => [type, presses])),
    [["lightsout:won", 3]],
  );
  const { data } = await until(() => site.hooks.find((hook) => hook.data.watch === room.watch));
  assert.equal(data.results.find(({ name }) => name === "Amber").member, "id-of-Amber");
  assert.deepEqual(
    urls.filter((url) => url.includes("eyJ")),
    [],
    "a JWT is in an address",
  );

  const daily = await framed(page, server, "/daily?bare=1", "Amber");
  await shoot(page, "bare-daily");
  await click(daily, /^Play/);
  await click(daily, /Ready|Start/);
  await playable(daily);
  assert.match(daily.url(), /\/r\/\w+\?bare=1$/);
});

test("a member is asked about the device's guest, and is forgotten when the site signs them out", async () => {
  const page = await newPage(site);
  let frame = await framed(page, server, "/levels/1");
  await playable(frame);
  await clearBoard(frame);
  const guest = await until(async () => (await stored(frame)).guest);

  frame = await framed(page, server, "/levels/2", "Birch");
  await sees(frame, "Was that you?");
  await shoot(page, "bring");
  await click(frame, "Not me");
  frame = await framed(page, server, "/levels/2");
  await eventually(async () => (await stored(frame)).guest.id, guest.id);

  frame = await framed(page, server, "/levels/2", "Cedar");
  await click(frame, "Bring my guest along");
  const starsOf = async (name) =>
    (await server.api("GET", "/players/me/stars", undefined, (await member(server, name)).token)).stars;
  await eventually(() => starsOf("Cedar"), [3]);
  assert.deepEqual(await starsOf("Birch"), []);

  await playable(frame);
  await signOut(page);
  await eventually(async () => (await stored(frame)).guest?.name === "Cedar", false);
});

test("a slow sign-in does not undo the sign-out that followed it", async () => {
  const page = await newPage(site);
  const held = [];
  await page.route(/identify$/, (route) => (route.request().postDataJSON().jwt ? held.push(route) : route.continue()));
  const frame = await framed(page, server, "/levels/1", "Elm");
  await until(() => held.length);
  const [refusal] = await Promise.all([page.waitForResponse(/identify$/), signOut(page)]);
  await refusal.finished();
  await held[0].continue();
  await playable(frame);
  assert.notEqual((await stored(frame)).guest?.name, "Elm");
});

test("a member's own pages offer no name and no code", async () => {
  const page = await visit(server, "/me", { guest: await member(server, "Dune") });
  await sees(page, "so you need no code");
  await checkScreen(page, "member-me");
  await page.locator("header .who").click();
  await sees(page, "your name is the one that you have on this site");
  await checkScreen(page, "member-name");
});

test("where only members may, an old guest is led to the sign-in, and a member watches", async () => {
  const closed = await startGame();
  const room = await makeRoom(closed, { board: BOARD });
  await closed.stop();
  closed.flags.push("--members-only", "--sign-in-url", `${site.url}/in?next={next}`);
  await closed.start();

  const page = await visit(closed, room.path, { guest: room.host });
  await heading(page, "For members only");
  await checkScreen(page, "site-door");
  await page.getByRole("link", { name: "Sign in" }).click();
  await page.waitForURL(`${site.url}/in?next=${encodeURIComponent(closed.url + room.path)}`);

  await playable(await framed(await newPage(site), closed, room.path, "Elm"));
  await sees(await framed(page, closed, `/w/${room.watch}`, "Fern"), "Elm");
});

test("the site has its name and welcome, and its operator sees the last days", async () => {
  const page = await visit(server, "/");
  await sees(page, "Tuesdays at eight.");
  assert.match(await page.title(), /^Lantern <Club>/);
  await checkScreen(page, "site-home");
  const room = await makeRoom(server, { board: BOARD });
  const player = await room.open();
  await playable(player);
  await clearBoard(player);
  await until(async () => (await server.api("GET", "/admin/overview", undefined, TOKEN)).days.at(-1).players);

  await page.goto("/operator");
  await page.getByLabel("The operator’s token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await heading(page, "The last 30 days");
  await sees(page, /today [1-9]/);
  await sees(page, "Results for your site");
  await checkScreen(page, "operator-days");
});

test("on Redis without an operator's token, the page says how to set one", async () => {
  const page = await visit((await startCluster())[0], "/operator");
  await sees(page, "LIGHTSOUT_OPERATOR_TOKEN");
  await checkScreen(page, "operator-no-token");
});

// Keeping a room decent, the operator's page, and getting a player back.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import words from "../../client/words/de/index.js";
import {
  ALL_LOOKS,
  checkScreen,
  closePages,
  eventually,
  scratchFolder,
  startServer,
  stopAll,
  until,
  visit,
} from "../harness.js";
import { clearBoard, click, playable, press, sees, solve, steady } from "../play.js";
import { BOARD, choose, fromMenu, heading, makeRoom, say, startFromHome } from "../rooms.js";
import { seat, startRace } from "../seats.js";

const TOKEN = "the-operators-own-token";
let server;
before(async () => {
  const notice = join(scratchFolder(), "privacy.txt");
  writeFileSync(notice, "# Who we are\r\nA club\r\n<b>in a town</b>\r\n");
  server = await startServer("--operator-token", TOKEN, "--privacy-notice", notice);
});
afterEach(closePages);
after(stopAll);

const lines = (page) => page.locator(".lines p > bdi").allTextContents();

async function chooseLine(page, text, ...steps) {
  await steady(page);
  await page.locator(".lines p", { hasText: text }).getByRole("button").click();
  await choose(page, ...steps);
}

/** Gives both guests a rating, by a quick match that the second resigns. It returns a replay's id. */
async function playMatch(winner, loser) {
  for (const { token } of [winner, loser]) await server.api("PUT", "/match", { pool: "small" }, token);
  const id = await until(async () => (await server.api("GET", "/match", undefined, winner.token)).room);
  const [first, second] = await Promise.all([winner, loser].map(({ token }) => seat(server, id, token)));
  await second.playing();
  await second.send({ t: "leave" });
  const replay = await first.replay();
  await until(async () =>
    (await server.api("GET", "/leaderboards/rating/small")).rows.some((row) => row.id === winner.id),
  );
  return replay;
}

test("a line is reported, and one action on the operator's page removes every public trace of its author", async () => {
  const troll = await server.guest("Grub");
  const rival = await server.guest("Birch");
  const replay = await playMatch(troll, rival);
  const daily = await seat(server, (await server.api("POST", "/daily/today/play", {}, troll.token)).room, troll.token);
  await startRace([daily]);
  const { board, rule } = daily.room();
  for (const [x, y] of solve(board, rule)) {
    // Only a clear at a person's speed is ranked.
    await sleep(250);
    await daily.press(x, y);
  }
  await seat(server, (await server.api("POST", "/rooms", { public: true }, troll.token)).id, troll.token);
  const room = await makeRoom(server, { board: BOARD });
  const page = await room.open();
  await say(page, "hello");
  await (await seat(server, room.id, troll.token)).send({ t: "chat", text: "something vile" });
  const paths = [
    "rooms",
    `rooms/${room.id}`,
    `players/${troll.id}`,
    `replays/${replay}`,
    "leaderboards/rating/small",
    "leaderboards/daily/today",
  ];
  const naming = async () => {
    const texts = await Promise.all(paths.map(async (path) => (await fetch(`${server.url}/api/v1/${path}`)).text()));
    return paths.filter((_, i) => texts[i].includes("Grub"));
  };
  await eventually(naming, paths);

  await chooseLine(page, "something vile", "Report this line", "Report");
  await sees(page, "Reported.");
  const desk = await visit(server, "/operator");
  const enter = async (token) => {
    await desk.getByLabel("The operator’s token").fill(token);
    await desk.keyboard.press("Enter");
  };
  await enter("wrong");
  await sees(desk, "That is not this server’s operator token.");
  await enter(TOKEN);
  await heading(desk, "Reports (1)");
  await sees(desk, /: hello$/);
  assert.equal(await desk.getByText("Amber: hello").count(), 0, "a bystander is named in a report");
  await checkScreen(desk, "operator");
  await click(desk, "Ban and erase");
  await choose(desk, "Ban and erase");
  await heading(desk, "Reports (0)");
  await sees(desk, troll.id);
  await eventually(naming, []);
  await eventually(() => lines(page), ["hello"]);

  await page.goto(`/p/${rival.id}`);
  await click(page, "Report this name");
  await choose(page, "Report");
  await sees(page, "Reported.");
  await desk.reload();
  await enter(TOKEN);
  await sees(desk, "The name was reported");
  assert.doesNotMatch(
    await desk.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state])),
    /own-token/,
  );
});

test("a host opens a room to an audience, and still has it after being away", async () => {
  const room = await makeRoom(server, { board: BOARD, keep_host: true });
  const host = await room.open({ saved: { hideLinks: true } });
  await playable(host);
  await fromMenu(host, "House rules");
  await host.getByLabel("Pause between one player’s presses").selectOption("30 s");
  for (const rule of ["Newcomers wait", "Hints and the next round"]) await host.getByLabel(rule).check();
  await checkScreen(host, "house-rules");
  await choose(host, "Apply");
  await until(async () => (await room.read()).waiting_room);

  const guest = await room.join("Birch");
  await heading(guest, "Waiting to be let in");
  await click(host, "Waiting room (1)");
  await sees(host, "Birch");
  const stranger = await room.join("Cedar");
  await sees(host, "Cedar");
  await checkScreen(host, "waiting-room");
  await choose(host, /^Turn away: .Cedar/);
  await sees(stranger, "You were turned away");
  await checkScreen(stranger, "turned-away");
  await choose(host, /^Let in/, "Close");
  await playable(guest);
  assert.equal(await guest.getByRole("button", { name: "Hint" }).count(), 0);
  await press(guest, 0, 0);
  await press(guest, 2, 2);
  await sees(guest, /You can press again in \d+ s/);

  await say(guest, `join ${server.url}/r/${room.id}`);
  await eventually(() => lines(host), [`join ${server.url}/r/•••`]);
  await click(host, "Invite");
  await choose(host, "An overlay that follows me");
  await heading(host, "An overlay that follows me");
  const onScreen = await host.evaluate(
    () => document.body.innerHTML + [...document.querySelectorAll("input")].map(({ value }) => value),
  );
  assert.doesNotMatch(onScreen, new RegExp(`${room.id}|${room.watch}|/follow/`));
  await checkScreen(host, "follower");
  await choose(host, "Close", "Close");
  await chooseLine(host, "join", "Make a moderator");
  await sees(guest, "You are now a moderator.");
  await chooseLine(guest, "join", "Delete this line");
  await eventually(() => lines(host), []);

  // The overlay goes where the host goes, and their moderator runs the rounds meanwhile.
  const { id } = await server.api("PUT", `/rooms/${room.id}/overlay`, {}, room.host.token);
  const overlay = await visit(server, `/follow/${id}`);
  await sees(overlay, "Birch");
  const next = await server.api("POST", "/rooms", { mode: "race", bots: ["easy"] }, room.host.token);
  await host.goto(`/r/${next.id}`);
  await sees(guest, "The host is away, so you can run the rounds.");
  await overlay.getByText("Birch").first().waitFor({ state: "detached" });
  await sees(overlay, "Amber");
  await fromMenu(guest, /^Restart/, "Restart");
  await until(async () => (await room.read()).round === 2);
  assert.equal((await room.read()).host, room.host.id);
});

test("a moderator is offered neither the host's lines to delete, nor a round that is the host's to start", async () => {
  const room = await makeRoom(server, { board: BOARD, host_leads: true });
  const host = await room.open();
  const guest = await room.join("Birch");
  await say(host, "welcome");
  await say(guest, "thanks");
  await chooseLine(host, "thanks", "Make a moderator");
  await sees(guest, "You are now a moderator.");
  await chooseLine(guest, "welcome");
  await sees(guest, "Report this line");
  assert.equal(await guest.getByRole("button", { name: "Delete this line" }).count(), 0);
  await choose(guest, "Close");

  await clearBoard(guest);
  await sees(guest, "The host starts the next round.");
  assert.equal(await guest.getByRole("button", { name: "Next round" }).count(), 0);
  await click(host, "Next round");
  await until(async () => (await room.read()).round === 2);
});

test("a room that the front page opens keeps its host", async () => {
  const page = await visit(server, "/");
  await startFromHome(page);
  await page.waitForURL(/\/r\//);
  await playable(page);
  assert.equal((await server.api("GET", `/rooms/${page.url().split("/").at(-1)}`)).keep_host, true);
});

test("a player whose storage was wiped gets their rating back by the recovery code", async () => {
  const guest = await server.guest("Cedar");
  const page = await visit(server, "/me", { guest });
  await heading(page, "Your data");
  assert.equal(await page.getByText("Make a recovery code").count(), 0);
  await playMatch(guest, await server.guest("Dune"));
  const { rating } = (await server.api("GET", `/players/${guest.id}`)).ratings.small;
  await page.reload();
  await click(page, "Make a recovery code");
  const code = await page.locator(".transfer-code").textContent();
  await checkScreen(page, "recovery-code");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await click(page, "Enter a recovery code");
  assert.equal(await page.getByText("Cedar").count(), 0);
  await page.getByRole("dialog").getByRole("textbox").fill(code.toLowerCase());
  await page.keyboard.press("Enter");
  await heading(page, "Cedar");
  await sees(page, new RegExp(String(rating).replace(/^\d/, "$&,?")));
});

test("a first daily result brings the offer of a recovery code", async () => {
  const guest = await server.guest("Elm");
  const page = await visit(server, `/r/${(await server.api("POST", "/daily/today/play", {}, guest.token)).room}`, {
    guest,
  });
  await click(page, "Ready");
  await playable(page);
  await fromMenu(page, "Resign", "Resign");
  await sees(page, "your page has a recovery code");
});

test("the screens fit in German", async () => {
  const [locale, looks] = ["de-DE", process.env.SHOTS ? ALL_LOOKS : ["phone-light"]];
  const check = (page, name) => checkScreen(page, `de/${name}`, looks);
  const room = await makeRoom(server, { board: BOARD, waiting_room: true }, "Fichte");
  const host = await room.open({ locale });
  const guest = await room.join("Ginster vom langen Namen", { locale });
  await heading(guest, "Du wartest auf Einlass");
  await check(guest, "waiting");
  await sees(host, "Warteraum (1)");
  await check(host, "room-with-waiting");
  await click(host, "Warteraum (1)");
  await sees(host, "Ginster");
  await check(host, "waiting-room");
  await choose(host, /^Hereinlassen/, "Schließen");
  await playable(guest);
  await guest.locator(".chat input").fill("Hallo");
  await guest.keyboard.press("Enter");
  await chooseLine(host, "Hallo");
  await check(host, "person");
  await choose(host, "Diese Nachricht melden", "Melden");
  await click(host, words["menu.open"]);
  await choose(host, "Hausregeln");
  await check(host, "house-rules");
  await choose(host, "Schließen");
  await click(host, "Einladen");
  await check(host, "invite");
  await choose(host, "Ein Overlay, das mir folgt");
  await sees(host, "Adresse ersetzen");
  await check(host, "follower");
  await server.api("PATCH", "/players/me/stars", { stars: [3] }, room.host.token);
  await host.goto("/me");
  await sees(host, "Code erstellen");
  await check(host, "me");
  await click(host, "Code erstellen");
  await sees(host, "Bewahre");
  await check(host, "recovery-code");
  await host.goto("/operator");
  await host.getByLabel("Token").fill(TOKEN);
  await check(host, "operator-token");
  await click(host, "Öffnen");
  await sees(host, "Hallo");
  await check(host, "operator");
});

test("every page links to the operator's notices, whose text stays text", async () => {
  const page = await visit(server, "/leaderboards", { locale: "de-DE" });
  await page.getByRole("link", { name: "Datenschutz" }).click();
  await heading(page, "Who we are");
  await sees(page, "<b>in a town</b>");
  assert.equal(await page.getByRole("link", { name: "Impressum" }).count(), 0);
  await checkScreen(page, "notice");
});

test("the operator can keep typed names off the leaderboards", async () => {
  const guest = await server.guest("Hazel");
  await playMatch(guest, await server.guest("Iris"));
  await server.stop();
  server.flags.push("--hide-names");
  await server.start();
  const table = await server.api("GET", "/leaderboards/rating/small", undefined, guest.token);
  assert.match(table.you.name, /^\w+ \w+$/);
  assert.doesNotMatch(JSON.stringify(table), /Hazel|Iris/);
});

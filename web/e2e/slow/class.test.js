// A class over a term, through two nodes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { checkScreen, closePages, eventually, goBack, PHONE, startCluster, stopAll, until, visit } from "../harness.js";
import { clearBoard, click, playable, sees, steady } from "../play.js";
import { choose, fromMenu, heading } from "../rooms.js";
import { seat } from "../seats.js";

afterEach(closePages);
after(stopAll);

const FIRST = ["Ann", "Bo", "Cy", "Di", "Émile", "Fay", "Gus"];
const NAMES = ["Moth", "Müller", "O'Neil", "Owl"].flatMap((last) => FIRST.map((first) => `${first} ${last}`));
const SHEET = [
  "Class 7b\t\t",
  "No.\tLast name\tFirst name",
  ...NAMES.map((name, i) => [i + 1, ...name.split(" ").reverse()].join("\t")),
];
const ONE_PRESS = { board: ["110", "100"] };

async function follow(page, name) {
  await steady(page);
  await page.getByRole("link", { name, exact: true }).click();
}

async function askToJoin(page, name) {
  await page.getByLabel("Your full name").fill(name);
  await page.keyboard.press("Enter");
  await heading(page, "Waiting to be let in");
}

/** Passes the page's device on, and gives the recovery code of whoever had it. */
async function handOn(page) {
  await follow(page, "Not you?");
  const ask = page.getByRole("button", { name: /recovery code|Replace the code/ });
  const replaces = (await ask.textContent()).includes("Replace");
  await ask.click();
  if (replaces) await choose(page, "Replace the code");
  const code = await page.locator(".transfer-code").textContent();
  await choose(page, "Close");
  await click(page, "Hand it on");
  return code;
}

async function comeBack(page, code) {
  await click(page, "Enter a recovery code");
  await page.getByLabel("Code", { exact: true }).fill(code);
  await choose(page, "Switch player");
}

/** An event's points for each place, worked out here from the manual. */
const pointsFor = (place, racers) => 1000 - Math.ceil((500 * (place - 1)) / (racers - 1));

test("a leader holds two events and sets homework, two pupils share a tablet, and one loses their storage", async () => {
  const nodes = await startCluster();
  const leader = await visit(nodes[0], "/");
  await click(leader, "With friends");
  await steady(leader);
  await leader.getByRole("link", { name: /^Start a group/ }).click();
  await leader.getByLabel("The group’s name").fill("Year Seven");
  await leader.getByLabel("Your name").fill("Ms Lark");
  await leader.getByLabel("Who belongs").fill(SHEET.join("\r\n"));
  await sees(leader, "28 names");
  await click(leader, "Start the group");
  const code = await leader.locator(".transfer-code").textContent();
  await choose(leader, "Close");
  const path = new URL(leader.url()).pathname;
  const id = path.split("/")[2];

  // Ann and Bo share the tablet, and Cy has a phone. The others have no screens.
  const tablet = await visit(nodes[1], "/j", { viewport: PHONE });
  await tablet.getByLabel("The code").fill(code);
  await tablet.keyboard.press("Enter");
  await askToJoin(tablet, "ann moth");
  const annsCode = await handOn(tablet);
  await click(tablet, "Go on without a code");
  await askToJoin(tablet, "Moth, Bo");
  const phone = await visit(nodes[1], path, { viewport: PHONE });
  await askToJoin(phone, "Cy Moth");
  const others = new Map();
  for (const name of NAMES.slice(3, 27)) {
    others.set(name, await nodes[0].guest());
    await nodes[0].api("POST", `/groups/${id}/members`, { name: name.toUpperCase() }, others.get(name).token);
  }
  await sees(leader, /On the roster: .Bo Moth/);
  await click(leader, "Let these 27 in");
  await sees(tablet, /You are .Bo Moth/);

  const tally = new Map(NAMES.map((name) => [name, []]));
  /** Has the pupils clear an event's one round, in their order. Each is a name, or a name and a page. */
  async function holdEvent(title, pupils) {
    await leader.goto(`/host?group=${id}#${new URLSearchParams({ list: JSON.stringify([ONE_PRESS]) })}`);
    await leader.getByLabel("Title").fill(title);
    await click(leader, "Open the doors");
    await heading(leader, title);
    const room = new URL(leader.url()).pathname.split("/")[2];
    const clears = [];
    for (const [i, [name, page]] of pupils.entries()) {
      tally.get(name).push([title, pointsFor(i + 1, pupils.length)]);
      if (page) await click(page, new RegExp(`^Join: .${title}`));
      const racer = page ? undefined : await seat(nodes[i % 2], room, others.get(name).token);
      const byPage = () => clearBoard(page).then(() => until(async () => (await cleared()) > i));
      clears.push(page ? byPage : () => racer.playing().then(() => racer.press(0, 0)));
    }
    const token = [...others.values()][0].token;
    const cleared = async () => (await nodes[0].api("GET", `/rooms/${room}`, undefined, token)).summary.cleared;
    await sees(leader, `${pupils.length} racers are here`);
    await click(leader, "Start round 1");
    for (const clear of clears) await clear();
    for (const page of [leader, ...pupils.flatMap(([, page]) => page ?? [])]) {
      await follow(page, "To the group");
      await heading(page, /Year Seven/);
    }
    return room;
  }
  const screenless = (from, to) => NAMES.slice(from, to).map((name) => [name]);
  const first = await holdEvent("Autumn cup", [["Cy Moth", phone], ...screenless(3, 27), ["Bo Moth", tablet]]);

  // A week on, the servers have restarted, Ann has the tablet, and Cy's browser has forgotten everything.
  for (const node of nodes) await node.stop().then(() => node.start());
  const bo = await tablet.evaluate(() => JSON.parse(localStorage.lightsout).guest.id);
  await handOn(tablet);
  await goBack(tablet);
  await heading(tablet, "Turn off every light.");
  // The page that Back passed through may have made a new guest. A token holds its player's id.
  assert.doesNotMatch(
    await tablet.evaluate(() => document.body.textContent + JSON.stringify(localStorage)),
    new RegExp(`Bo Moth|Moth, Bo|Year Seven|${bo}`),
  );
  await tablet.goto(path);
  await comeBack(tablet, annsCode);
  await sees(tablet, /You are .Ann Moth/);
  await phone.evaluate(() => localStorage.clear());
  await phone.reload();
  await askToJoin(phone, "cy moth");
  await click(leader, /^Give back/);
  await checkScreen(leader, "give-back");
  await choose(leader, "Let in");
  await sees(phone, /You are .Cy Moth/);
  await holdEvent("Winter cup", [...screenless(10, 20).reverse(), ["Ann Moth", tablet], ["Cy Moth", phone]]);

  await leader.goto(`/challenge?group=${id}&homework#${new URLSearchParams({ list: JSON.stringify([ONE_PRESS]) })}`);
  await leader.getByLabel("Title").fill("Corners");
  await click(leader, "Set the homework");
  await click(tablet, /^Play: .Corners/);
  await click(tablet, "Play");
  await click(tablet, "Ready");
  await playable(tablet);
  assert.equal(await tablet.locator("[data-figure=time]").isVisible(), false);
  await fromMenu(tablet, /^Resign/, "Resign");
  await click(tablet, "Try again");
  await click(tablet, "Ready");
  await clearBoard(tablet);
  await follow(tablet, "See how it stands");
  await sees(tablet, "2 tries");
  assert.doesNotMatch(await tablet.locator("main").innerText(), /Cy Moth/);
  const homework = new URL(tablet.url()).pathname;
  await sees(leader, "27 have yet to play");

  const sum = (name) => tally.get(name).reduce((total, [, points]) => total + points, 0);
  const expected = NAMES.toSorted((a, b) => sum(b) - sum(a));
  const shown = () =>
    leader
      .locator(".standings tbody tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent)));
  await eventually(
    shown,
    expected.map((name) => [name, sum(name).toLocaleString("en"), String(tally.get(name).length)]),
  );
  await checkScreen(leader, "group");
  await click(leader, "Download for a spreadsheet");
  const [download] = await Promise.all([leader.waitForEvent("download"), choose(leader, /^With commas/)]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  const inGame = (name, title) => tally.get(name).find(([each]) => each === title)?.[1] ?? "";
  const cells = (name) => [
    `"${name}"`,
    sum(name),
    tally.get(name).length,
    inGame(name, "Autumn cup"),
    inGame(name, "Winter cup"),
    name === "Ann Moth" ? 1 : "",
  ];
  assert.deepEqual(
    lines.slice(1).map((line) => line.replace(/^\d*,/, "")),
    expected.map((name) => cells(name).join(",")),
  );

  await click(leader, /^.Autumn cup/);
  const standings = await leader.getByRole("link", { name: "Rounds and replays" }).getAttribute("href");
  await leader.goto(standings);
  const replay = await leader.locator(".standings a").first().getAttribute("href");
  await leader.goto(homework);
  await sees(leader, /Not begun: .*Gus Owl/);
  await checkScreen(leader, "homework");

  const stranger = await visit(nodes[1], "/");
  let heard = "";
  stranger.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (heard += payload)));
  await stranger.route(/\/api\//, async (route) => {
    const response = await route.fetch();
    heard += await response.text();
    await route.fulfill({ response });
  });
  for (const link of [`/r/${first}`, standings, replay, homework, path]) {
    heard += await (await stranger.goto(link)).text();
    await heading(stranger, link === path ? "Join a group" : "For members only");
  }
  await askToJoin(stranger, "Nosy");
  await stranger.unrouteAll({ behavior: "ignoreErrors" });
  assert.match(heard, /not_member/);
  assert.doesNotMatch(heard, /(Ann|Bo|Cy|Di) Moth|Müller|Lark|Year Seven|Autumn|Corners|"points"/);
});

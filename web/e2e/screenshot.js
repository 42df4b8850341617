// Follows the steps of the manual's guides, and saves their pictures in docs/pictures.
import { join } from "node:path";
import { frameOf, signIn, startSite } from "./club.js";
import { arrive } from "./events.js";
import { closePages, PHONE, ROOT, startServer, stopAll, until, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, pointOf, press, sees, shownRows, solve, steady } from "./play.js";
import { choose, chooseWay, figure, heading, makeRoom, marks, say, startRace } from "./rooms.js";
import { sharedBy } from "./shares.js";

const TOKEN = "the-operators-own-token";
const PUPILS = ["Amber Moth", "Coral Fox", "Ivory Owl", "Jade Newt"];
const SCREEN = { viewport: { width: 1000, height: 620 } };
const server = await startServer("--operator-token", TOKEN, "--public-url", "https://lights.example.com");

async function shoot(page, name) {
  await steady(page);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`) });
}

const asGuest = async (name, path, options) => visit(server, path, { guest: await server.guest(name), ...options });

async function follow(page, name) {
  await click(page, "With friends");
  await steady(page);
  await page.getByRole("link", { name }).click();
}

async function together() {
  const room = await makeRoom(server, { width: 11, height: 7, par: 22 }, "Amber Moth");
  const amber = await room.open({ viewport: { width: 1200, height: 700 } });
  await playable(amber);
  const [owl, fox] = [await room.join("Ivory Owl"), await room.join("Coral Fox")];
  const pages = [amber, owl, fox];
  for (const page of pages) await playable(page);
  await say(owl, "I'll chase the left side down");
  await say(amber, "Leave the bottom row for last");
  await say(fox, "Top right is mine");
  await sees(amber, "Top right is mine");
  const solution = solve(await shownRows(amber));
  for (const [index, cell] of solution.slice(0, 7).entries()) await press(pages[index % 3], ...cell);
  await until(async () => (await figure(amber, "time")) >= "0:12");
  await owl.mouse.move(...(await pointOf(owl, 1, 4)));
  await fox.mouse.move(...(await pointOf(fox, 8, 1)));
  await amber.mouse.move(...(await pointOf(amber, 6, 4)));
  await until(async () => (await marks(mainBoard(amber), "cursors")).some(({ x }) => Math.floor(x) === 8));
  await shoot(amber, "together");
}

async function evening() {
  const host = await asGuest("Amber Moth", "/", SCREEN);
  await chooseWay(host, "Shares");
  await host.waitForURL(/\/r\//);
  const { pathname } = new URL(host.url());
  const room = { read: () => server.api("GET", pathname.replace("/r/", "/rooms/")) };
  await until(async () => (await room.read()).players.length);
  const pages = [host, await asGuest("Ivory Owl", pathname), await asGuest("Coral Fox", pathname)];
  await sharedBy(room, 3);
  await host.keyboard.press("Escape");
  await playable(host);
  await shoot(host, "shares");

  await click(host, "Play something else");
  await choose(host, "Party");
  await startRace(...pages);
  for (const page of pages) await clearBoard(page);
  await host.locator(".leaders").waitFor();
  await shoot(host, "party");
}

async function lesson() {
  const teacher = await visit(server, "/", SCREEN);
  await follow(teacher, /^Host an event/);
  await teacher.getByText("A first lesson").click();
  await click(teacher, "Open the doors");
  const code = await teacher.locator(".invitation .code").textContent();
  for (const name of PUPILS.slice(0, 3)) await arrive(server, code, name);
  await sees(teacher, PUPILS[2]);
  await shoot(teacher, "event");
  await click(teacher, "Start round 1");
  await click(teacher, "End round");
}

async function group() {
  const teacher = await visit(server, "/", SCREEN);
  await follow(teacher, /^Start a group/);
  await teacher.getByLabel("The group’s name").fill("Year Seven");
  await teacher.getByLabel("Your name").fill("Teacher");
  await teacher.getByLabel("Who belongs").fill(PUPILS.join("\n"));
  await sees(teacher, "4 names");
  await click(teacher, "Start the group");
  await choose(teacher, "Close");
  for (const name of ["amber moth", "Fox, Coral", "Ivory Owl"]) {
    const pupil = await visit(server, new URL(teacher.url()).pathname, { viewport: PHONE });
    await pupil.getByLabel("Your full name").fill(name);
    await pupil.keyboard.press("Enter");
    await heading(pupil, "Waiting to be let in");
  }
  await sees(teacher, "Let these 3 in");
  await shoot(teacher, "group");
}

async function operator() {
  const page = await visit(server, "/operator", SCREEN);
  await page.getByLabel("The operator’s token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await heading(page, "The last 30 days");
  await shoot(page, "operator");
}

async function site() {
  const [club] = (await startSite()).nodes;
  const amber = await visit(club, "/", SCREEN);
  await signIn(amber, "Amber Moth");
  await amber.getByRole("button", { name: "Open a race" }).click();
  await amber.waitForURL(/room=\w/);
  const owl = await visit(club, amber.url());
  await signIn(owl, "Ivory Owl");
  const frames = [await frameOf(amber), await frameOf(owl)];
  await startRace(...frames);
  await clearBoard(frames[0]);
  await sees(amber, "You won");
  await shoot(amber, "site");
}

try {
  for (const scene of [together, evening, lesson, group, operator, site]) {
    await scene();
    await closePages();
  }
} finally {
  await stopAll();
}

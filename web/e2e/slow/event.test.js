// A large event, whose every count is made a second time.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { arrive, SOLUTION } from "../events.js";
import { checkScreen, closePages, eventually, startCluster, stopAll, until, visit } from "../harness.js";
import { clearBoard, click, mainBoard, playable, press, sees } from "../play.js";
import { Racer } from "../racer.js";
import { BOARD, choose, fromMenu, heading } from "../rooms.js";

let nodes;
before(async () => {
  nodes = await startCluster();
});
afterEach(closePages);
after(stopAll);

const texts = (page, selector) => page.locator(selector).allTextContents();

test("a host runs three rounds with teams for three phones and 200 racers while a node dies, and all counts agree", async () => {
  const [doomed, lasting] = nodes;
  const host = await visit(lasting, "/");
  await click(host, "With friends");
  await host.getByRole("link", { name: /^Host an event/ }).click();
  await click(host, "An empty list");
  for (let round = 1; round <= 3; round++) {
    await click(host, "Add a round");
    await host.getByRole("radio", { name: "Drawn or pasted" }).check();
    await host.getByRole("textbox", { name: "Or paste" }).fill(BOARD.join("\n"));
    await eventually(() => mainBoard(host).evaluate((board) => board.grid.rows()), BOARD);
    await choose(host, "Apply");
    await sees(host, `${round}. 5×5 Cross`);
  }
  await host.getByRole("combobox", { name: "Teams" }).selectOption("2");
  await click(host, "Open the doors");
  const code = await host.locator(".invitation .code").textContent();
  const id = host.url().split("/").at(-1);
  await until(() => host.getByAltText(/QR code/).evaluate((image) => image.naturalWidth > 0), "the QR code");

  const phoneNames = ["=Ann", "Bö; Jr", "Cy"];
  const phones = [];
  for (const name of phoneNames) phones.push(await arrive(lasting, code, name));
  await sees(host, "Bö; Jr");
  const field = await Promise.all(
    Array.from({ length: 199 }, (_, i) => Racer.join(i % 2 ? nodes : [lasting], id, `Racer ${i}`)),
  );
  await heading(host, "202 racers are here");
  await checkScreen(host, "event-lobby");
  await sees(phones[0], /You are in Team \d/);

  // The count that is made apart from the product: each name's points, by round.
  const expected = new Map();
  const award = (name, round, points) => expected.set(name, (expected.get(name) ?? [0, 0, 0]).with(round - 1, points));
  const sleeper = field[0];
  for (let round = 1; round <= 3; round++) {
    if (round === 2) sleeper.sleep();
    if (round === 3) await sleeper.wake();
    await click(host, `Start round ${round}`);
    const ranked = field.length + phones.length;
    const awake = field.filter((racer) => round !== 2 || racer !== sleeper);
    await Promise.all(awake.map((racer) => racer.playing(round)));
    if (round === 1) {
      const late = await Racer.join([lasting], id, "Latecomer");
      await late.pressAll(SOLUTION);
      field.push(late);
    }
    let place = 0;
    const cleared = (name) => award(name, round, 1000 - Math.ceil((500 * place++) / (ranked - 1)));
    await clearBoard(phones[round - 1]);
    await sees(phones[round - 1], "you are 1st");
    cleared(phoneNames[round - 1]);
    const next = round % 3;
    await playable(phones[next]);
    await press(phones[next], 0, 0);
    award(phoneNames[next], round, 133);
    for (const [index, racer] of awake.entries()) {
      if (round === 2 && index === 100) await doomed.stop();
      const made = 3 - ((index * round) % 7 > 3 ? (index + round) % 4 : 0);
      await racer.pressAll(SOLUTION.slice(0, made));
      if (made === 3) cleared(racer.name);
      else award(racer.name, round, Math.floor((400 * made) / 3));
    }
    await heading(host, `${place} of ${ranked} have cleared`);
    if (round === 1) await checkScreen(host, "event-round");
    await click(host, "End round");
    await choose(host, "End round");
    await sees(phones[next], "You came 33% of the way.");
    await sees(phones[round - 1], "+1,000");
    await sees(host, "A shortest solution · 3 presses");
  }

  const total = (name) => expected.get(name).reduce((a, b) => a + b);
  const order = [...expected.keys()].sort((a, b) => total(b) - total(a));
  assert.equal(order.length, 203);
  await eventually(() => texts(host, ".podium .name"), order.slice(0, 3));
  assert.deepEqual(
    await texts(host, ".podium div span"),
    order.slice(0, 3).map((name) => `${total(name).toLocaleString("en")} points`),
  );
  await checkScreen(host, "event-podium");

  const downloading = host.waitForEvent("download");
  await fromMenu(host, "Download for a spreadsheet", "With semicolons, for German settings");
  const [, ...lines] = readFileSync(await (await downloading).path(), "utf8")
    .trim()
    .split(/\r?\n/);
  const rows = lines.map((line) => /^\d+;"'?(.*)";(\d+);(\d+);/.exec(line).slice(1));
  assert.deepEqual(
    new Map(rows.map(([name, , points]) => [name, Number(points)])),
    new Map(order.map((name) => [name, total(name)])),
  );
  assert.ok(lines.some((line) => line.includes(`"'=Ann"`)));

  const page = await visit(lasting, await phones[0].getByRole("link", { name: "Standings" }).getAttribute("href"));
  for (let more = 0; more < 2; more++) await click(page, "More");
  const shown = await page
    .locator("tbody tr")
    .evaluateAll((all) => all.map(({ cells }) => [cells[1].textContent, cells[2].textContent]));
  assert.deepEqual(new Map(shown), new Map(order.map((name) => [name, total(name).toLocaleString("en")])));
  const teamPoints = ["1", "2"].map((team) => {
    const members = rows.filter((row) => row[1] === team).map(([name]) => name);
    const averages = [0, 1, 2].map((round) => {
      const points = members
        .filter((name) => round > 0 || name !== "Latecomer")
        .map((name) => expected.get(name)[round]);
      return Math.round(points.reduce((a, b) => a + b) / points.length);
    });
    return averages.reduce((a, b) => a + b);
  });
  assert.deepEqual(
    await texts(page, ".leaders li > :last-child"),
    teamPoints.toSorted((a, b) => b - a).map((points) => points.toLocaleString("en")),
  );
  // The order of arrival makes the teams, so either can win, or both.
  const winners = ["1", "2"].filter((team) => teamPoints[team - 1] === Math.max(...teamPoints));
  const verdict = winners.length === 1 ? new RegExp(`^.Team ${winners[0]}. wins$`) : /^.Team 1. and .Team 2. win$/;
  await heading(host, verdict);
  for (const [index, phone] of phones.entries()) {
    const [, team] = rows.find(([name]) => name === phoneNames[index]);
    await heading(phone, winners.includes(team) ? "Your team wins!" : verdict);
  }
  await page.locator("tbody a").first().click();
  await heading(page, /cleared it in/);
  await doomed.start();

  await host.goto("/host");
  // The list was kept for next time.
  await eventually(() => host.getByRole("group", { name: "Lists" }).getByRole("button").count(), 5);
});

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, startCluster, stopAll, visit } from "./harness.js";
import { click, rowsOf, sees, unfold } from "./play.js";
import { BOARD } from "./rooms.js";
import { seatPlayers, startRace } from "./seats.js";

const RACE = { mode: "race", board: BOARD, countdown_ms: 0 };
const DELAY_MS = 1500;

let nodes;
before(async () => {
  nodes = await startCluster();
});
afterEach(closePages);
after(stopAll);

const graphSays = (page, text) => page.getByRole("img", { name: `Progress: ${text}` }).waitFor();
const boardOf = (page, name) => rowsOf(page.getByRole("img", { name: `${name}'s board` }));

test("a delayed spectator follows a race on the graph, and scrubs its replay", async () => {
  const { room, players } = await seatPlayers(nodes, { ...RACE, spectator_delay_ms: DELAY_MS }, "Ann", "Bo");
  const [ann, bo] = players;
  const page = await visit(nodes[1], `/w/${room.watch}`);
  await startRace(players);
  await graphSays(page, "Ann 0%, Bo 0%");

  const pressedAt = Date.now();
  await ann.press(0, 0);
  await bo.press(4, 0);
  await graphSays(page, "Ann 33%, Bo 0%");
  assert.ok(Date.now() - pressedAt >= DELAY_MS, "the spectator saw a press early");
  await ann.press(2, 2);
  await ann.press(4, 4);
  await unfold(page);
  const replay = await page.getByRole("link", { name: /replay/i }).getAttribute("href");

  await page.goto(replay);
  const slider = page.getByRole("slider");
  const box = await slider.boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2);
  assert.deepEqual(await boardOf(page, "Ann"), Array(5).fill("00000"));
  await sees(page, "1 press, 1 wasted");
  await page.mouse.move(box.x, box.y + box.height / 2);
  assert.deepEqual([await boardOf(page, "Ann"), await boardOf(page, "Bo")], [BOARD, BOARD]);
});

test("the overlay is transparent, has no controls or room link, and follows the room into its next round", async () => {
  const { room, players } = await seatPlayers([nodes[0]], RACE, "Ann", "Bo");
  const page = await visit(nodes[1], `/overlay/${room.id}`);
  await sees(page, "Waiting for racers");
  await startRace(players);
  await players[0].press(0, 0);
  await players[1].press(4, 0);
  await graphSays(page, "Ann 33%, Bo 0%");
  await checkScreen(page, "overlay");

  assert.equal(await page.locator("a, button, input, select, [tabindex]").filter({ visible: true }).count(), 0);
  assert.ok(!(page.url() + (await page.content())).includes(room.id));
  const corner = await page.screenshot({ omitBackground: true, clip: { x: 0, y: 0, width: 1, height: 1 } });
  const alpha = await page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return context.getImageData(0, 0, 1, 1).data[3];
    },
    [...corner],
  );
  assert.equal(alpha, 0);

  await players[1].send({ t: "resign" });
  await sees(page, /Ann. wins/);
  await startRace(players);
  await sees(page, "Round 2");
  const dealt = players[0].room().board;
  await eventually(() => boardOf(page, "Bo"), dealt);
});

test("watching live waits for a public game, sees it out, and moves on to the next", async () => {
  const page = await visit(nodes[1], "/live");
  await sees(page, "Nothing is on right now");
  await checkScreen(page, "live-empty");

  const race = await seatPlayers([nodes[0]], { ...RACE, public: true }, "Ann", "Bo");
  await startRace(race.players);
  await race.players[0].press(0, 0);
  await graphSays(page, "Ann 33%, Bo 0%");
  await checkScreen(page, "live-race");
  await race.players[1].press(1, 1);
  const together = await seatPlayers([nodes[0]], { board: BOARD, public: true }, "Cy");
  await race.players[1].send({ t: "resign" });
  await sees(page, /Ann. wins/);

  const shared = page.getByRole("img", { name: "The shared board" });
  await eventually(() => rowsOf(shared), BOARD);
  await together.players[0].press(0, 0);
  await eventually(() => rowsOf(shared), ["00000", "00100", ...BOARD.slice(2)]);
  await checkScreen(page, "live-coop");
  await click(page, "Join");
  await page.waitForURL(`/r/${together.room.id}`);
});

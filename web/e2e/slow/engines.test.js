// The other files use Chromium. Here Firefox and WebKit play with each other.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { Grid } from "../../client/game/grid.js";
import { puzzlePath } from "../../client/game/puzzle-link.js";
import { eventually, startServer, stopAll, until } from "../harness.js";
import { solve } from "../play.js";
import { BOARD, makeRoom } from "../rooms.js";
import { missingPrograms, startFirefox, startWebKit, stopBrowsers } from "./webdriver.js";

/** Calls a function in the page, on the board that can be pressed. */
const onBoard = (browser, code, ...args) =>
  browser.evaluate(
    `(...args) => {
      const board = document.querySelector("main lights-board:has([role=grid])");
      return board && (${code})(board, ...args);
    }`,
    ...args,
  );

const shownRows = (browser) => onBoard(browser, (board) => board.grid?.rows());

const playable = (browser) =>
  until(
    () => onBoard(browser, (board) => !board.locked && board.view.width > 0 && !board.closest(".glimpse")),
    `a board in ${browser.name}`,
  );

async function press(browser, [x, y]) {
  const middleOf = (board, cell) => {
    board.scrollIntoView({ block: "nearest" });
    const [box, at] = [board.getBoundingClientRect(), board.view.toElement(cell)];
    return [box.left + at.x, box.top + at.y];
  };
  await browser.steady();
  await browser.clickAt(await onBoard(browser, middleOf, { x: x + 0.5, y: y + 0.5 }));
}

const skip = process.env.CI !== "true" && missingPrograms.length > 0 && `not installed: ${missingPrograms.join(", ")}`;

describe("Firefox and WebKit", { skip }, () => {
  let server;
  let browsers = [];
  before(async () => {
    assert.deepEqual(missingPrograms, [], "run .ci/install-tools");
    server = await startServer();
    browsers = [await startFirefox(), await startWebKit()];
  });
  afterEach(() => Promise.all(browsers.map((browser) => browser.checkNoFaults())));
  after(() => {
    stopBrowsers();
    return stopAll();
  });

  for (const [index, name] of ["Firefox", "WebKit"].entries()) {
    const pair = () => [browsers[index], browsers[1 - index]];

    test(`${name} copies an invitation, and clears the board with the friend who opens it`, async () => {
      const [host, friend] = pair();
      await host.visit(server.url + puzzlePath({ rule: "cross" }, Grid.fromRows(BOARD)));
      await host.click("Play together");
      await until(() => host.evaluate(() => location.pathname.startsWith("/r/")), "the room's page");
      const address = await host.evaluate(() => location.href);
      await playable(host);
      await host.noteFaults();
      await host.click("Invite");
      await host.click("Copy link to play");
      await host.sees("Link copied");
      const link = await host.paste();
      assert.equal(link, address);
      await host.click("Close");

      await friend.visit(link);
      for (const browser of browsers) await playable(browser);
      const read = () => server.api("GET", `/rooms/${link.split("/").at(-1)}`);
      const solution = solve(await shownRows(host));
      for (const [made, cell] of solution.entries()) {
        for (const browser of browsers) await eventually(() => shownRows(browser), (await read()).board);
        await press(pair()[made % 2], cell);
        await eventually(async () => (await read()).players.reduce((sum, player) => sum + player.presses, 0), made + 1);
      }
      for (const browser of browsers) await browser.sees("Lights out!");
      assert.equal((await read()).results.length, 2);
    });

    test(`${name} wins a race`, async () => {
      const [winner, loser] = pair();
      const room = await makeRoom(server, { mode: "race", board: BOARD, countdown_ms: 300 });
      for (const browser of browsers) await browser.visit(server.url + room.path);
      await eventually(async () => (await room.read()).players.length, 2);
      for (const browser of browsers) await browser.click("Ready");
      for (const browser of browsers) await playable(browser);
      await press(loser, [4, 0]);
      await until(async () => (await room.read()).players.some((player) => player.presses === 1), "the loser's press");
      for (const cell of solve(BOARD)) await press(winner, cell);
      await winner.sees("You win!");
      const { results } = await room.read();
      assert.deepEqual(
        results.map((result) => result.presses),
        [3, 1],
      );
      await loser.sees(`${results[0].name} wins`);
    });
  }
});

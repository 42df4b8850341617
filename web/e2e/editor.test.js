import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, startServer, stopAll, visit } from "./harness.js";
import { clearBoard, click, mainBoard, playable, press, rowsOf, sees, shownRows, unfold } from "./play.js";
import { BOARD, choose, chooseWay, fromMenu, heading, makeRoom, marks } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const IMPORTED = ["1100", "0101", "0010"];

test("a drawing is judged, proved unsolvable, repaired and played by two", async () => {
  const page = await visit(server, "/");
  await chooseWay(page, "Editor");
  await click(page, "Start");
  await sees(page, "Turn on some lights");
  await click(page, "Fill");
  await sees(page, "Solvable. Par 15.");
  await click(page, "Invert");
  await sees(page, "Turn on some lights");
  await press(page, 0, 0);
  await press(page, 2, 2);
  await sees(page, /^Not solvable/);
  await click(page, "Show why");
  await sees(page, /An odd number \(1\) is on/);
  assert.ok((await marks(mainBoard(page), "verdict")).some(({ x, y }) => x === 0 && y === 0));
  assert.match(await page.locator(".verdict").textContent(), /row 1, column 1; /);
  await checkScreen(page, "editor");
  await click(page, "Make it solvable");
  await sees(page, /^Solvable/);
  await page.locator("button:focus", { hasText: "Play it" }).waitFor();
  const drawn = await shownRows(page);

  const friend = await visit(server, page.url());
  await eventually(() => shownRows(friend), drawn);
  await click(page, "Play it");
  await playable(friend);
  assert.deepEqual(await shownRows(friend), drawn);
  await clearBoard(friend);
  await heading(page, "Lights out!");
});

test("a board is pasted, dropped or picked, and what is ambiguous is asked", async () => {
  const room = await makeRoom(server, { edit: true });
  const page = await room.open();
  await playable(page);
  const preview = () => rowsOf(page.getByRole("dialog").locator("lights-board"));
  const transfer = (type, text) =>
    page.evaluate(
      ([type, text]) => {
        const data = new DataTransfer();
        if (type === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "board.txt"));
        dispatchEvent(
          type === "paste"
            ? new ClipboardEvent(type, { clipboardData: data })
            : new DragEvent(type, { dataTransfer: data }),
        );
      },
      [type, text],
    );

  await transfer("paste", "OO##\n#O#O\n##O#");
  await sees(page, "does not say which mark is lit");
  await checkScreen(page, "import");
  await page.getByLabel("The mark for a lit cell").fill("O");
  await eventually(preview, IMPORTED);
  await choose(page, "Invert");
  await eventually(preview, ["0011", "1010", "1101"]);

  await transfer("drop", "110001010");
  await sees(page, /may be a 3×3 board/);
  await page.getByLabel("Width").fill("3");
  await eventually(preview, ["110", "001", "010"]);
  await page.getByLabel(/^Paste/).fill("110\n01");
  await sees(page, /line 2/i);

  const buffer = Buffer.from("\ufeff1\t1\t0\t0\r\n0\t1\t0\t1\r\n0\t0\t1\t0\r\n", "utf16le");
  await page.getByLabel(/drop a file/).setInputFiles({ name: "sheet.txt", mimeType: "text/plain", buffer });
  await eventually(preview, IMPORTED);
  await choose(page, "Use this board");
  await sees(page, "Solvable. Par 8.");

  await click(page, "Race on it");
  await click(page, "Add a bot");
  await choose(page, /^Easy/);
  await click(page, "Ready");
  await eventually(async () => (await room.read()).players[0].board, IMPORTED);
  await eventually(() => shownRows(page), IMPORTED);
});

test("a board is a link that needs no room and no storage, even on plain HTTP", async () => {
  const room = await makeRoom(server, { edit: true, board: IMPORTED });
  const author = await room.open();
  await sees(author, "Solvable");
  await author.evaluate(() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", ({ target }) => (window.copied = target.value));
  });
  await click(author, "Copy a link to this board");
  await sees(author, "Link copied");

  const page = await visit(server, await author.evaluate(() => window.copied));
  await sees(page, "Par 8.");
  assert.deepEqual(await shownRows(page), IMPORTED);
  await checkScreen(page, "puzzle");
  await clearBoard(page);
  await sees(page, "Lights out in 8 presses!");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await click(page, "Play together");
  await heading(page, "Together 4×3 Cross");
  await page.goto("/b/cross-4x3-x");
  await heading(page, "This link holds no board");
});

test("a drawing outlasts a race's settings and a round of play, and a board's link is its start", async () => {
  const room = await makeRoom(server, { edit: true, board: BOARD });
  const page = await room.open({ permissions: ["clipboard-read", "clipboard-write"] });
  const copied = async () => {
    await sees(page, "Link copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await click(page, "Copy a link to this board");
  const link = await copied();
  await click(page, "Race on it");
  await heading(page, "Get ready");
  // Another tab knows nothing that this one did.
  await page.evaluate(() => sessionStorage.clear() || addEventListener("pagehide", () => sessionStorage.clear()));
  await page.reload();
  await click(page, "Change the game");
  await page.getByLabel("Width").fill("6");
  await choose(page, "Apply");
  await heading(page, "Discard the drawing?");
  await choose(page, "Cancel");
  await click(page, "Change the game");
  await page.getByRole("radio", { name: "Together" }).check();
  await choose(page, "Apply");
  await heading(page, "Together 5×5 Cross");
  await eventually(() => shownRows(page), BOARD);

  await playable(page);
  await press(page, 0, 0);
  await eventually(async () => (await room.read()).players[0].presses, 1);
  await page.reload();
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await fromMenu(page, "Copy a link to this board");
  assert.equal(await copied(), link);
  await clearBoard(page);
  await unfold(page);
  await click(page, "Change the game");
  await page.getByRole("radio", { name: "Editor" }).check();
  await choose(page, "Apply");
  await sees(page, "Solvable. Par 3.");

  const asked = new Promise((resolve) => page.route("/api/v1/boards/analyze*", resolve, { times: 1 }));
  await press(page, 0, 0);
  await sees(page, "Checking…");
  assert.ok(await page.getByRole("button", { name: "Play it" }).isDisabled());
  await (await asked).continue();
  await sees(page, /^Not solvable/);
});

test("Holes twice changes nothing, Undo takes back each step, and a stroke outlasts the network", async () => {
  const room = await makeRoom(server, { edit: true, rule: "diagonal", board: BOARD });
  const page = await room.open();
  const stored = async () => (({ rule, board }) => [rule, board])(await room.read());
  await click(page, "Holes");
  await press(page, 2, 2);
  await eventually(async () => (await room.read()).wiring?.[12], 0);
  await press(page, 2, 2);
  await eventually(stored, ["diagonal", BOARD]);

  await click(page, "Clear");
  await click(page, "Lights");
  await press(page, 4, 0);
  await eventually(stored, ["diagonal", ["00001", ...Array(4).fill("00000")]]);
  for (let i = 0; i < 3; i++) await click(page, "Undo");
  await eventually(stored, ["wired", BOARD.with(2, "01010")]);
  await click(page, "Undo");
  await eventually(stored, ["diagonal", BOARD]);

  await page.context().setOffline(true);
  await Promise.all([page.waitForEvent("requestfailed", (sent) => sent.method() === "PUT"), click(page, "Fill")]);
  await page.context().setOffline(false);
  await eventually(stored, ["diagonal", Array(5).fill("11111")]);
});

test("a wired board of the editor's own size is imported without a false alarm", async () => {
  const page = await (await makeRoom(server, { edit: true, width: 2, height: 2 })).open();
  const refused = [];
  page.on("response", (response) => response.status() === 400 && refused.push(response.url()));
  await click(page, "Import");
  await page.getByLabel(/game ID from Flip/).fill("Game ID: 2x2:c421%2Cc");
  await sees(page, "2 wide and 2 high");
  await choose(page, "Use this board");
  await heading(page, "Editor 2×2 Wired");
  await sees(page, "Solvable. Par 1.");
  assert.deepEqual(refused, []);
});

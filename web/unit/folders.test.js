import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const CLIENT = new URL("../client/", import.meta.url);

/** The client's folders from the bottom up. One may import only from those in the rows above its own. "." is main.js. */
const ORDER = [
  ["protocol", "words"],
  ["lib"],
  ["modes"],
  ["game"],
  ["ui", "learn", "levels", "offline"],
  ["board", "challenge", "members", "operator"],
  ["rules", "solo", "compete", "."],
  ["room", "playlist", "home"],
  ["city", "editor", "event", "replay", "watch"],
  ["screens", "group"],
  ["pages"],
];

const folderOf = (file) => posix.dirname(file).split("/")[0];
const rowOf = (file) => ORDER.findIndex((row) => row.includes(folderOf(file)));

/** The imports of a module, those of types too, that go against the order. */
function wrongImports(file, source) {
  return [...source.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)]
    .map(([, path]) => posix.join(posix.dirname(file), path))
    .filter((imported) => folderOf(imported) !== folderOf(file) && rowOf(imported) >= rowOf(file));
}

test("imports between folders run one way", () => {
  const files = readdirSync(CLIENT, { recursive: true }).filter((file) => file.endsWith(".js"));
  assert.deepEqual(new Set(files.map(folderOf)), new Set(ORDER.flat()));
  const wrong = files.flatMap((file) =>
    wrongImports(file, readFileSync(new URL(file, CLIENT), "utf8")).map((imported) => `${file} imports ${imported}`),
  );
  assert.deepEqual(wrong, []);
});

test("each kind of import is seen", () => {
  const source = `import { a } from "../room/a.js"; import "../ui/b.js"; import { c } from "../lib/c.js";
    /** @import { D } from "../board/d.js" */ /** @type {import("../pages/e.js").E} */`;
  assert.deepEqual(wrongImports("game/x.js", source), ["room/a.js", "ui/b.js", "board/d.js", "pages/e.js"]);
});

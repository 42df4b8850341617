// A name that is erased leaves the pages that are open.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { closePages, eventually, startServer, stopAll, until, visit } from "./harness.js";
import { sees, solve } from "./play.js";
import { BOARD, makeRoom } from "./rooms.js";
import { seat } from "./seats.js";

const NAME = "Zorblat";
const TOKEN = "the-operators-own-token";

let server;
before(async () => {
  server = await startServer("--operator-token", TOKEN);
});
afterEach(closePages);
after(stopAll);

/** The lines with the name, in what the page shows or tells a screen reader. */
async function traces(page) {
  const body = page.locator("body");
  const text = `${await body.innerText()}\n${await body.ariaSnapshot()}`;
  return text.split("\n").filter((line) => line.includes(NAME));
}

const ERASURES = {
  "a deletion": (guest) => server.api("DELETE", "/players/me", undefined, guest.token),
  "a ban": (guest) => server.api("PUT", `/admin/bans/${guest.id}`, undefined, TOKEN),
  "made-up names": (_, host) => host.send({ t: "configure", settings: { made_up_names: true } }),
};

for (const [mode, act, leaves] of [
  ["coop", "a deletion", true],
  ["race", "a ban", false],
  ["coop", "made-up names", true],
  ["race", "made-up names", false],
]) {
  test(`after ${act}, the open pages of a ${mode} lose its winner's name`, async () => {
    const room = await makeRoom(server, { mode, board: BOARD, ...(mode === "race" && { countdown_ms: 0 }) });
    const host = await seat(server, room.id, room.host.token);
    const pages = [await room.open(), await visit(server, `/w/${room.watch}`)];
    if (mode === "race") pages.push(await visit(server, `/overlay/${room.watch}`));
    const guest = await server.guest(NAME);
    const winner = await seat(server, room.id, guest.token);
    await winner.send({ t: "chat", text: "hello" });
    if (mode === "race") for (const racer of [host, winner]) await racer.send({ t: "ready" });
    await winner.playing();
    for (const [x, y] of solve(BOARD)) await winner.press(x, y);
    if (mode === "race" && host.room().phase === "playing") await host.send({ t: "resign" });
    await until(() => host.room().replay);
    if (leaves) await winner.send({ t: "leave" });
    await sees(pages[0], "hello");
    for (const page of pages) assert.ok(await until(async () => (await traces(page)).length));

    await ERASURES[act](guest, host);
    for (const page of pages) await eventually(() => traces(page), []);
  });
}

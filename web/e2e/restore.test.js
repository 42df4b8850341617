// A browser's identity outlasts a server that has lost its store for a while.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { binary, closePages, newPage, scratchFolder, startServer, stopAll, visit } from "./harness.js";
import { click, playable } from "./play.js";
import { heading, startFromHome } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

const stored = (page) => page.evaluate(() => JSON.parse(localStorage.lightsout));

/** Loads the player's own page, and gives the id of the guest that it shows. */
async function whoAmI(page) {
  await page.goto("/me");
  await heading(page, "Best times");
  return (await stored(page)).guest.id;
}

async function restartOn(folder) {
  await server.stop("SIGTERM");
  server.data = folder;
  await server.start();
}

test("a player goes on as a new guest on an empty store, and is themselves again after a restore", async () => {
  const amber = await server.guest("Amber Moth");
  const page = await visit(server, "/", { guest: amber });
  const [backup, empty, restored] = [join(scratchFolder(), "game.db.gz"), scratchFolder(), scratchFolder()];
  execFileSync(binary(), ["backup", "--data", server.data, backup], { stdio: "pipe" });

  await restartOn(empty);
  await startFromHome(page);
  await playable(page);
  const meanwhile = await whoAmI(page);
  assert.notEqual(meanwhile, amber.id);

  execFileSync(binary(), ["restore", "--data", restored, backup], { stdio: "pipe" });
  await restartOn(restored);
  assert.equal(await whoAmI(page), amber.id);
  await heading(page, "Amber Moth");

  // Nor is the newer guest lost, should the operator go back.
  await restartOn(empty);
  assert.equal(await whoAmI(page), meanwhile);
  await restartOn(restored);
  assert.equal(await whoAmI(page), amber.id);

  await click(page, "Delete");
  await click(page, "Delete for good");
  await page.waitForURL("/");
  assert.ok(!JSON.stringify(await stored(page)).includes(amber.id));
});

test("an earlier guest takes over from one that is accepted too, and they do not take turns", async () => {
  const [earlier, later] = [await server.guest("Amber"), await server.guest("Birch")];
  const page = await newPage(server, { guest: later, saved: { spares: [{ ...earlier, since: 0, wanted: true }] } });
  assert.deepEqual([await whoAmI(page), await whoAmI(page)], [earlier.id, earlier.id]);
});

test("spare guests are bounded in number and in age, and the oldest player stays", async () => {
  const refused = (id, days = 0) => ({ id, name: id, token: id, since: Date.now() - days * 86_400_000, wanted: true });
  for (const [spares, kept] of [
    [
      [refused("a", 29), refused("b"), refused("c")],
      ["a", "c", "d"],
    ],
    [
      [refused("a", 31), refused("b")],
      ["b", "d"],
    ],
  ]) {
    const page = await newPage(server, { guest: { id: "d", name: "d", token: "d" }, saved: { spares } });
    await whoAmI(page);
    assert.deepEqual(
      (await stored(page)).spares.map(({ id }) => id),
      kept,
    );
  }
});

// One player on several devices.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { checkScreen, closePages, eventually, startServer, stopAll, visit } from "./harness.js";
import { guestOf, listedStars, storedStars, winLevel } from "./levels.js";
import { click, playable, sees } from "./play.js";
import { BOARD, choose, heading, makeRoom } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

test("a device that enters a code keeps the best stars of both", async () => {
  const amber = await server.guest("Amber");
  await server.api("PATCH", "/players/me/stars", { stars: [1, 0, 2] }, amber.token);
  const phone = await visit(server, "/levels/1", { guest: await server.guest("Birch") });
  await winLevel(phone, 1);
  await phone.goto("/me");
  await click(phone, "Enter a code");
  const { code } = await server.api("POST", "/players/me/transfer", {}, amber.token);
  await phone.getByRole("textbox", { name: "Code" }).fill(code);
  await checkScreen(phone, "enter-code");
  await choose(phone, "Switch player");
  await heading(phone, "Amber");
  await eventually(() => storedStars(server, phone), [3, 0, 2]);
  await phone.goto("/levels");
  await eventually(() => listedStars(phone), [3, 0, 2]);
});

test("a player signs out their other devices, and stays themselves although the answer is lost", async () => {
  const room = await makeRoom(server, { board: BOARD });
  const forgotten = await room.open();
  const own = await visit(server, "/me", { guest: room.host });
  const otherTab = await own.context().newPage();
  await otherTab.goto(room.path);
  await playable(otherTab);

  await own.bringToFront();
  await own.route("**/sign-out-others", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await own.getByRole("button", { name: "Sign out other devices" }).waitFor();
  await checkScreen(own, "me-devices");
  const reloaded = otherTab.waitForEvent("load");
  await click(own, "Sign out other devices");
  await checkScreen(own, "sign-out");
  await choose(own, "Sign them out");
  await heading(forgotten, "You were signed out");
  await checkScreen(forgotten, "signed-out");
  await eventually(() => forgotten.evaluate(() => localStorage.lightsout.includes("token")), false);

  await reloaded;
  await playable(otherTab);
  await own.reload();
  await heading(own, "Amber");
  assert.equal((await guestOf(own)).id, room.host.id);
  await click(own, "Sign out other devices");
  await choose(own, "Sign them out");
  await sees(own, "Your other devices are signed out.");
  await assert.rejects(server.api("GET", "/players/me", undefined, room.host.token));
});

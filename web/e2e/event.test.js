import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { arrive, SOLUTION } from "./events.js";
import { checkScreen, closePages, PHONE, startServer, stopAll, until, visit } from "./harness.js";
import { click, mainBoard, playable, press, sees, steady, unfold } from "./play.js";
import { Racer } from "./racer.js";
import { BOARD, choose, figure, fromMenu, heading, makeRoom, say, travel } from "./rooms.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

test("the host steers a knock-out from a phone, and the watch link shows no code", async () => {
  const playlist = [
    { board: BOARD, time_limit_ms: 60_000 },
    { rule: "wired", width: 3, height: 3 },
  ];
  const room = await makeRoom(server, { mode: "event", scoring: "knockout", countdown_ms: 0, playlist });
  const projector = await room.open();
  const code = await projector.locator(".invitation .code").textContent();
  await fromMenu(projector, "Steer from your phone");
  const phone = await visit(server, `/j?host=${room.id}`, { viewport: PHONE });
  const shown = phone.getByRole("status").filter({ hasText: /^\d{3} \d{3}$/ });
  await shown.waitFor();
  await checkScreen(phone, "steering-phone");
  await checkScreen(projector, "steering-host");
  const typed = projector.getByRole("textbox", { name: "The code on your phone" });
  await typed.fill((await shown.textContent()) === "000 000" ? "000001" : "000000");
  await choose(projector, "Connect");
  await sees(projector, "No phone shows that code.");
  await typed.fill(await shown.textContent());
  await choose(projector, "Connect");
  await sees(projector, "Your phone now steers this event.");

  const wrong = await visit(server, `/j/${code === "000 000" ? "000001" : "000000"}`);
  await wrong.getByRole("alert").getByText(/code/).waitFor();
  const ann = await arrive(server, code, "Rude");
  const [bo, cy] = [await Racer.join([server], room.id, "Bo"), await Racer.join([server], room.id, "Cy")];
  const overlay = await visit(server, `/overlay/${room.watch}`);
  await sees(overlay, "Rude");
  assert.ok(!(await overlay.content()).includes(code) && !(await overlay.content()).includes(room.id));

  await phone.getByRole("radio", { name: "Racers" }).check();
  await click(phone, /^Rude/);
  await choose(phone, "Rename");
  await phone.getByRole("textbox", { name: "Name" }).fill("Ann");
  await choose(phone, "Save");
  await sees(ann, /Your name here is now .Ann/);
  await sees(overlay, "Ann");
  await say(ann, "hello");
  const bubbles = projector.locator(".bubbles p");
  await bubbles.waitFor({ state: "attached" });
  assert.equal(await bubbles.isVisible(), false, "a racer's line is on the wall");
  await sees(projector, "These links work on this computer alone.");
  await fromMenu(phone, "Turn chat off");
  await ann.getByRole("textbox").waitFor({ state: "hidden" });
  await fromMenu(phone, "Lock the room");
  await sees(projector, "The door is locked.");

  await click(phone, "Start round 1");
  await playable(ann);
  await click(phone, "Pause");
  await sees(ann, "The host has paused the event.");
  assert.equal(await mainBoard(ann).isVisible(), false);
  await click(phone, "+30 s");
  await until(async () => /^1:[23]\d$/.test(await figure(ann, "time")), "the longer clock");
  await click(phone, "Resume");
  await playable(ann);
  await press(ann, 1, 3);
  await phone.getByRole("button", { name: /^Ann.*0%/ }).waitFor();
  await checkScreen(phone, "event-boards");
  await bo.pressAll(SOLUTION);
  await cy.pressAll(SOLUTION);
  await sees(ann, "2 of 3 have cleared · 2 go on");
  await click(ann, "Room menu");
  assert.equal(await ann.getByRole("button", { name: "Copy a link to this board" }).count(), 0);
  await choose(ann, "Resign");
  await sees(ann, "Whoever resigns in a knock-out is the first to drop out.");
  await choose(ann, "Resign");
  await heading(ann, "You are out");
  await click(ann, "Finish your board");
  await choose(ann, "Hint");
  await sees(ann, "At most 4 presses to go");
  await ann.keyboard.press("Escape");

  await steady(phone);
  await click(phone, "Start round 2");
  await sees(ann, "you play along, unranked");
  for (const racer of [bo, cy]) await racer.playing(2);
  await bo.send({ t: "press", x: 0, y: 0 });
  await cy.send({ t: "resign" });
  await click(phone, "Pause");
  await sees(ann, "The host has paused the event.");
  await click(phone, "End round");
  await choose(phone, "End round");
  await sees(ann, "The host has ended the round.");
  assert.equal(await ann.getByText("The pause is over.").count(), 0);
  for (const page of [projector, overlay]) await page.getByRole("list", { name: "Podium" }).waitFor();

  await fromMenu(projector, "Steer from your phone", "Disconnect my phone");
  await heading(phone, "This phone no longer steers");

  await projector.goto("/");
  await checkScreen(projector, "games-event");
  await unfold(projector);
  await click(projector, /It is over. See the results./);
  await projector.getByRole("link", { name: "Standings" }).waitFor();
});

test("the set-up of an event outlasts a visit to it", async () => {
  const host = await visit(server, "/host");
  const scoring = host.getByRole("combobox", { name: "Scoring" });
  await scoring.selectOption("knockout");
  await click(host, "Open the doors");
  await sees(host, "Knock-out");
  await host.locator(".invitation").waitFor();
  await travel(host, -1);
  assert.equal(await scoring.inputValue(), "knockout");
});

test("in a race that only the host starts, two who are ready wait for the host", async () => {
  const room = await makeRoom(server, { mode: "race", seats: 3, board: BOARD, countdown_ms: 0, host_starts: true });
  const [host, ann, bo] = [await room.open(), await room.join("Ann"), await Racer.join([server], room.id, "Bo")];
  await bo.send({ t: "ready" });
  await click(ann, "Ready");
  await sees(ann, /Waiting for .Amber. to start/);
  await click(host, "Start the race");
  await playable(ann);
});

// A tour of the screens in German, whose words are the longer. With SHOTS=1 it goes through every language.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import {
  ALL_LOOKS,
  checkScreen,
  closePages,
  DESKTOP,
  eventually,
  PHONE,
  SIDEWAYS,
  startServer,
  stopAll,
  visit,
} from "../harness.js";
import { clearBoard, click, playable, press, sees, solve, unfold } from "../play.js";
import { Racer } from "../racer.js";
import { BOARD, choose, heading, isInView, makeRoom } from "../rooms.js";
import { seat } from "../seats.js";

let server;
before(async () => {
  server = await startServer();
});
afterEach(closePages);
after(stopAll);

/** The texts that spill from their buttons, tiles or cards, or are cut off in a drop-down. It runs in the page. */
function spills() {
  const boxes = document.querySelectorAll(
    '.button, .tile, .card:not([tabindex="0"]), .choices label, .choice-tabs label, dialog, header',
  );
  const isCut = (list) => {
    const whole = list.cloneNode(true);
    whole.style.cssText = "position: fixed; width: max-content";
    list.after(whole);
    const cut = whole.offsetWidth > list.offsetWidth + 1;
    whole.remove();
    return cut;
  };
  // A list of people may be narrower than the longest name.
  const lists = [...document.querySelectorAll(".pair select")].filter((list) => list.checkVisibility());
  const spilling = [...boxes].filter((box) => box.scrollWidth > box.clientWidth + 1);
  return [...spilling, ...lists.filter(isCut)].map(({ textContent }) => textContent);
}

const languages = process.env.SHOTS ? readdirSync(new URL("../../client/words", import.meta.url)) : ["de"];
for (const locale of languages) {
  const words = (await import(`../../client/words/${locale}/index.js`)).default;
  /** Checks a screen, whose `main` part must be in view even on a phone held sideways. */
  const check = async (page, name, main) => {
    await checkScreen(page, `${locale}/${name}`, process.env.SHOTS ? ALL_LOOKS : ["phone-light"]);
    for (const size of [SIDEWAYS, PHONE]) {
      await page.setViewportSize(size);
      assert.deepEqual(await page.evaluate(spills), [], name);
      if (main) await eventually(() => isInView(page.getByRole("button", { name: words[main] }).first()), true);
    }
  };
  const open = (path, options) => visit(server, path, { locale, viewport: PHONE, ...options });

  test(`the pages outside a room, in ${locale}`, async () => {
    const page = await open("/");
    await check(page, "home", "home.friends");
    await click(page, words["home.friends"]);
    await check(page, "friends");
    await click(page, new RegExp(`^${words["way.race"]}`));
    await page.getByText(words["settings.more"]).last().click();
    await check(page, "settings");
    for (const [path, name, awaited, main] of [
      ["/learn#4", "learn", "lesson.bottom", "learn.restart"],
      ["/b/cross-4x3-xSA", "puzzle", "puzzle.together", "tool.undo"],
      ["/match", "match", "match.about", "match.find"],
      ["/daily", "daily", "daily.table", "daily.play"],
      ["/leaderboards", "leaderboards", "leaders.empty"],
      ["/me", "me", "me.device"],
      ["/j", "join", "join.title"],
      ["/host", "host", "host.how", "host.open"],
      ["/challenge?homework", "homework-form", "homework.about", "homework.set"],
      ["/group", "new-group", "group.about"],
      ["/why#3", "why", "why.top.text"],
      ["/not-you", "not-you", "handover.about"],
      ["/r/gone", "gone", "ending.room_not_found"],
    ]) {
      await page.goto(path);
      await sees(page, words[awaited]);
      await check(page, name, main);
    }
  });

  test(`a group, for its leader and for a newcomer, in ${locale}`, async () => {
    const guest = await server.guest("Amber");
    const { id } = await server.api("POST", "/groups", { name: "Tuesdays", roster: ["Birch Moth"] }, guest.token);
    await server.api("POST", "/challenges", { group: id, practice: true, playlist: [{}] }, guest.token);
    const newcomer = await open(`/g/${id}`);
    await newcomer.getByLabel(words["group.yourName"]).fill("birch");
    await check(newcomer, "group-door");
    await newcomer.keyboard.press("Enter");
    const page = await open(`/g/${id}`, { guest });
    await page.locator(".newcomers").waitFor();
    await check(page, "group");
    await page.goto(`/host?group=${id}`);
    await click(page, words["playlist.add"]);
    await check(page, "round");
  });

  test(`a race from its lobby to its replay, in ${locale}`, async () => {
    const room = await makeRoom(server, {
      mode: "race",
      board: BOARD,
      countdown_ms: 0,
      seats: 8,
      public: true,
      hints: true,
      lag_credit_ms: 100,
    });
    const page = await open(room.path, { guest: room.host });
    const join = async (name) => seat(server, room.id, (await server.guest(name)).token);
    const rivals = [await join("Birch Moth")];
    await click(page, words["lobby.ready"]);
    await check(page, "lobby", "lobby.youReady");
    for (const tree of ["Cedar", "Douglas", "Elder", "Fir", "Ginkgo", "Hazel"])
      rivals.push(await join(`${tree} Firefly`));
    for (const rival of rivals) await rival.send({ t: "ready" });
    await playable(page);
    await press(page, 0, 0);
    await rivals[0].press(1, 1);
    await check(page, "race", "tool.undo");
    for (const [path, name] of [
      [`/overlay/${room.watch}`, "overlay"],
      ["/live", "live"],
    ]) {
      const screen = await open(path);
      await sees(screen, "Douglas Firefly");
      await check(screen, name);
      const cut = await screen
        .locator(".racers .who")
        .evaluateAll((all) => all.filter((who) => who.scrollHeight > who.clientHeight + 4).length);
      assert.equal(cut, 0);
      await screen.close();
    }
    for (const rival of rivals.slice(1)) await rival.send({ t: "resign" });
    for (const [x, y] of [
      [1, 1],
      [0, 0],
      [2, 2],
      [4, 4],
    ])
      await rivals[0].press(x, y);
    await unfold(page);
    await page.getByRole("link", { name: words["replay.title"] }).waitFor();
    await page.setViewportSize(SIDEWAYS);
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await isInView(page.getByRole("button", { name: words["result.rematch"] })));
    await check(page, "lost");
    await click(page, words["finish.open"]);
    await check(page, "finish", "tool.hint");
    await page.goto(`/replay/${await rivals[0].replay()}`);
    await sees(page, words["replay.ghost.about"]);
    await check(page, "replay");
  });

  test(`a city and a wired board, in ${locale}`, async () => {
    const city = await makeRoom(server, { width: 20, height: 20, district: 5 });
    const page = await open(city.path);
    const helper = await seat(server, city.id, city.host.token);
    const { board } = helper.room();
    for (const left of [0, 5]) {
      for (const [x, y] of solve(board.slice(0, 5).map((row) => row.slice(left, left + 5))))
        await helper.press(left + x, y);
    }
    await eventually(() => page.evaluate(() => document.querySelector(".zoomable").view.cell > 40), true);
    await click(page, words["city.help"]);
    await check(page, "city", "city.free");
    await click(page, words["board.whole"]);
    await check(page, "city-whole");
    await page.goto((await makeRoom(server, { rule: "wired" })).path);
    await playable(page);
    await check(page, "wired", "tool.hint");
  });

  test(`an event from its list to its standings, in ${locale}`, async () => {
    const page = await open("/host");
    await sees(page, words["playlist.party"]);
    await check(page, "host-setup", "host.open");
    await click(page, words["playlist.add"]);
    await page.getByRole("radio", { name: words["playlist.drawn"] }).check();
    await check(page, "host-round");

    const room = await makeRoom(server, {
      mode: "event",
      teams: 2,
      countdown_ms: 0,
      playlist: [{ board: BOARD }, { board: BOARD }],
    });
    const host = await open(room.path, { guest: room.host, viewport: DESKTOP });
    const racers = await Promise.all(Array.from({ length: 27 }, () => Racer.join([server], room.id)));
    const phone = await open(room.path, { saved: { named: true } });
    await heading(phone, words["event.in"]);
    await check(phone, "racer-lobby");
    await check(host, "screen-lobby");
    for (const round of [1, 2]) {
      await click(host, words["host.start"].replace("{n}", round));
      for (const [index, racer] of racers.entries()) {
        await racer.playing(round);
        await racer.pressAll(
          [
            [0, 0],
            [2, 2],
            [4, 4],
          ].slice(0, (index + round) % 4),
        );
      }
      if (round === 1) {
        await check(phone, "racer-round", "tool.undo");
        await check(host, "screen-round");
        await host.getByRole("radio", { name: words["racers.label"] }).check();
        await host.locator(".racer-boards li").first().waitFor();
        await check(host, "host-boards", "host.end");
        await host.getByRole("radio", { name: words["host.screen"] }).check();
      }
      await click(host, words["host.end"]);
      await choose(host, words["host.end"]);
      await sees(phone, words["event.overall"]);
      await check(phone, `racer-result-${round}`);
      await check(host, `screen-result-${round}`);
    }
    await phone.getByRole("link", { name: words["standings.title"] }).click();
    await sees(phone, words["standings.ties"]);
    await check(phone, "standings");
  });

  test(`a challenge from its list to its table, in ${locale}`, async () => {
    const [ann, bo] = [await server.guest("Ann Firefly"), await server.guest("Bo Moth")];
    const page = await open("/challenge", { guest: bo });
    await sees(page, words["playlist.party"]);
    await check(page, "challenge-setup", "challenge.send");
    const { id } = await server.api("POST", "/challenges", { playlist: [{ board: BOARD }] }, ann.token);
    const { room } = await server.api("POST", `/challenges/${id}/play`, {}, ann.token);
    const maker = await seat(server, room, ann.token);
    await maker.send({ t: "ready" });
    await maker.playing();
    for (const x of [0, 2, 4]) await maker.press(x, x);
    await maker.replay();
    await page.goto(`/c/${id}`);
    await sees(page, words["challenge.terms"]);
    await check(page, "challenge", "home.play");
    await click(page, words["home.play"]);
    await sees(page, words["challenge.later"]);
    await check(page, "challenge-lobby", "lobby.ready");
    await click(page, words["lobby.ready"]);
    await clearBoard(page);
    await sees(page, words["challenge.seeTable"]);
    await check(page, "challenge-result");
    await page.goto(`/c/${id}`);
    await sees(page, words["challenge.answer.about"]);
    await check(page, "challenge-done", "challenge.answer");
    const home = await open("/", { guest: ann });
    await heading(home, words["games.title"]);
    await check(home, "your-games");
  });

  test(`a shared board from its editor to its win, in ${locale}`, async () => {
    const room = await makeRoom(server, { edit: true, board: BOARD });
    const page = await open(room.path, { guest: room.host });
    await seat(server, room.id, (await server.guest("Birch")).token);
    await sees(page, words["editor.race"]);
    await check(page, "editor", "editor.play");
    await click(page, words["editor.import"]);
    await page.getByRole("dialog").getByRole("textbox").fill("110\n10");
    await sees(
      page,
      words["refusal.ragged_rows.row"].other.replace("{line}", 2).replace("{n}", 2).replace("{width}", 3),
    );
    await check(page, "import");
    await choose(page, words["dialog.close"]);
    await click(page, words["editor.play"]);
    await sees(page, words["tool.point"]);
    await playable(page);
    await press(page, 0, 0);
    await check(page, "coop", "tool.hint");
    await click(page, words["menu.open"]);
    await check(page, "menu");
    await choose(page, words["help.title"]);
    await check(page, "help");
    await choose(page, words["dialog.close"]);
    await clearBoard(page);
    await heading(page, words["result.lightsOut"]);
    await check(page, "won", "result.next");
  });
}

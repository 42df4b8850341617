// A seeded walk through real pages, under a base path. STEPS makes it longer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { viewersOf } from "../client/game/shares.js";
import { DESKTOP, PHONE, until, visit } from "./harness.js";
import { mainBoard, solve, steady } from "./play.js";
import { startBehindProxy } from "./proxy.js";
import { expectLoad, hasLoaded, makeRoom, travel } from "./rooms.js";

const BASE = "/games/lights";
const STEPS = Number(process.env.STEPS ?? 45);
const SMALL = { width: 3, height: 3, par: 2 };
/** Its handicaps last 5 s at most. */
const BRIEF = { ...SMALL, time_limit_ms: 15_000 };
/** Each opens a game, and gives its path, its host, and how to read it and to find a screen at fault. */
const GAMES = [
  openEvent,
  (server) => openRoom(server, { mode: "race", ...SMALL, countdown_ms: 0, seats: 3, best_of: 3 }),
  (server) => openRoom(server, SMALL),
  openChallenge,
  openShares,
  (server) => openRoom(server, { mode: "race", countdown_ms: 0, seats: 3, playlist: Array(20).fill(BRIEF) }),
  openGroup,
];

/** Whole numbers below a bound, the same for the same seed. */
function dice(seed) {
  let state = seed * 2654435761;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** What a page shows. It runs in the page. */
function readScreen() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const texts = (selector) => shown(selector).map(({ textContent }) => textContent);
  const [board] = shown("main lights-board:has([role=grid])");
  return {
    id: JSON.parse(localStorage.lightsout).guest.id,
    view: document.querySelector(".host-console")
      ? "console"
      : document.querySelector(".challenge-page")
        ? "challenge"
        : document.querySelector(".group-page")
          ? "group"
          : document.querySelector(".stage")?.dataset.view,
    waiting: texts(".connection").join(""),
    title: texts("main h1").join(""),
    playable: Boolean(board && !board.locked),
    rows: board?.grid.rows(),
    figures: Object.fromEntries(
      shown("[data-figure]").map(({ dataset, textContent }) => [dataset.figure, textContent]),
    ),
    total: texts(".result .figures-bar dd")[1],
    order: texts(".order tbody td:last-child"),
    players: texts(".roster h2")[0],
    // The menu alone is no way on: a screen must offer one by itself, or say what it waits for.
    ways: shown(
      ":is(.panel, .problem, .hero, .host-controls, .challenge-page, .group-page) :is(a, button:enabled:not(.square)):not([aria-disabled=true])",
    ).length,
    note: texts(
      ".toolbar p, .sharing p, .wait-note, .racers .figures, :is(.event-card, .host-controls) .note, .pause",
    ).join(""),
    leaders: texts(".leaders li > :last-child"),
    points: /You have ([\d,]+) point/.exec(texts(".event-card").join(""))?.[1],
    totals: texts(".members b"),
    ownRounds: shown(".standings .mine small").length,
    words: document.body.textContent,
  };
}

/** What is wrong with any screen, or nothing. */
function faultOf(screen) {
  if (!screen.title) return "no heading";
  if (screen.waiting) return screen.waiting;
  if (/undefined|NaN|\{\w+\}|\[object/.test(screen.words)) return "a slip in its words";
  if (!screen.playable && !screen.ways && !screen.note) return "no way on";
  return undefined;
}

async function openRoom(server, settings) {
  const room = await makeRoom(server, settings);
  const results = new Map();
  const read = async () => {
    const state = await room.read();
    const counts = state.results?.map(({ presses }) => presses);
    if (counts)
      assert.deepEqual(
        counts,
        results.get(state.round) ?? results.set(state.round, counts).get(state.round),
        "a result has changed",
      );
    return state;
  };
  return { ...room, read, faultOf: (screen, state) => faultInRoom(screen, state, results), rounds: () => results.size };
}

async function openShares(server) {
  const room = await openRoom(server, { shares: "hidden", width: 4, height: 4, par: 2 });
  /** Nobody can clear it alone, so each player who is there makes their own presses. */
  const clear = async (pages) => {
    const { board, rule, wiring, owners, width, players } = await room.read();
    const presses = owners && board.join("").includes("1") ? solve(board, { rule, wiring }) : [];
    for (const page of pages) {
      const { id, playable } = await page.evaluate(readScreen);
      const seat = players.find((player) => player.id === id)?.seat;
      const own = presses.filter(([x, y]) => owners[y * width + x] === seat);
      if (playable) await pressCells(page, own);
    }
  };
  return { ...room, clear };
}

async function openEvent(server) {
  const room = await makeRoom(server, { mode: "event", countdown_ms: 0, playlist: Array(20).fill(SMALL) });
  let rounds = 0;
  const read = async () => {
    const { rows } = await server.api("GET", `/rooms/${room.id}/standings`, undefined, room.host.token);
    rounds = rows[0]?.rounds?.length ?? rounds;
    return { ...(await room.read()), rows };
  };
  const faultOf = (screen, { round, phase, rows, par }) => {
    if (phase !== "lobby" && !screen.title.startsWith(`Round ${round} of 20`)) return "another round";
    if (screen.view === "board")
      return phase === "playing" && Number(screen.figures.par) === par ? undefined : "another board";
    if (phase !== "finished") return undefined;
    const points = rows.map((row) => row.points.toLocaleString("en"));
    const own = screen.view === "console" || screen.points === points[rows.findIndex(({ id }) => id === screen.id)];
    return own && isDeepStrictEqual(screen.leaders, points) ? undefined : "other points";
  };
  return { ...room, read, faultOf, rounds: () => rounds };
}

/** A group whose leader and one member play its challenge. */
async function openGroup(server) {
  const host = await server.guest("Amber");
  const { id } = await server.api("POST", "/groups", { name: "Tuesdays" }, host.token);
  const challenge = await openChallenge(server, host, id);
  const admit = async ({ token }) => {
    await server.api("POST", `/groups/${id}/members`, { name: "Birch" }, token);
    await server.api("POST", `/groups/${id}/admit`, {}, host.token);
  };
  const faultOf = (screen, rows) => {
    if (screen.view !== "group") return challenge.faultOf(screen, rows);
    const scored = rows.map(({ points }) => points.toLocaleString("en")).filter((points) => points !== "0");
    return isDeepStrictEqual(
      screen.totals.filter((points) => points !== "0"),
      scored,
    )
      ? undefined
      : "other totals";
  };
  return { ...challenge, path: `/g/${id}`, admit, faultOf };
}

async function openChallenge(server, maker, group) {
  const host = maker ?? (await server.guest("Amber"));
  const { id } = await server.api("POST", "/challenges", { playlist: Array(20).fill(SMALL), group }, host.token);
  const played = new Map();
  const read = async () => {
    const { rows } = await server.api("GET", `/challenges/${id}`, undefined, group && host.token);
    for (const row of rows) {
      for (const [board, { absent, cleared, presses }] of row.rounds.entries()) {
        const key = `${row.id} ${board}`;
        if (!absent)
          assert.deepEqual(
            played.get(key) ?? played.set(key, [cleared, presses]).get(key),
            [cleared, presses],
            "a second attempt",
          );
      }
    }
    return rows;
  };
  const faultOf = (screen, rows) => {
    if (screen.view === "board") return Number(screen.figures.par) === SMALL.par ? undefined : "another board";
    // The table is read anew only now and then, so it may lag behind the other player, but never behind its own.
    const own = rows.find((row) => row.id === screen.id)?.rounds.filter(({ absent }) => !absent).length ?? 0;
    return screen.view === "challenge" && screen.ownRounds !== own ? "another count of boards" : undefined;
  };
  // Whoever leaves a board is led back to the challenge's page.
  return { host, path: `/c/${id}`, leadsBack: true, read, faultOf, rounds: () => played.size };
}

/** How a screen differs from the server's room, or nothing. `results` has those of each finished round. */
function faultInRoom(screen, room, results) {
  const me = room.players.find(({ id }) => id === screen.id);
  if (Number.parseInt(screen.players, 10) !== room.players.length) return "another count of players";
  if (screen.view === "result") {
    if (room.party) {
      const points = room.series.points?.map((row) => row.points.toLocaleString("en"));
      return room.phase !== "finished" || room.series.over || isDeepStrictEqual(screen.leaders, points)
        ? undefined
        : "other points";
    }
    const agrees = (counts) =>
      screen.total
        ? Number(screen.total) === counts.reduce((a, b) => a + b, 0)
        : isDeepStrictEqual(screen.order.map(Number), counts);
    return [...results.values()].some(agrees) ? undefined : "a result that no round had";
  }
  if ((screen.view === "lobby") !== (room.phase === "lobby") || room.phase === "finished") return "another phase";
  if (screen.view !== "board") return undefined;
  if (me?.waits) return screen.playable || screen.rows.join("").includes("1") ? "a board too early" : undefined;
  const rows = room.shares === "hidden" ? rowsInSight(room, me) : (me?.board ?? room.board);
  const seated = room.players.reduce((sum, { presses }) => sum + presses, 0);
  if (!isDeepStrictEqual(screen.rows, rows)) return "another board";
  if (
    Number(screen.figures.lit) !== rows.join("").replaceAll("0", "").length ||
    Number(screen.figures.par) !== room.par
  )
    return "other figures";
  const made = Number(screen.figures.presses);
  return (room.mode === "race" ? made === me.presses : made >= seated) ? undefined : "another count of presses";
}

/** The lights that a player's own cells toggle, with all others dark. */
function rowsInSight(room, me) {
  const viewers = viewersOf(room);
  return room.board.map((row, y) =>
    row.replace(/1/g, (_, x) => Number(viewers[y * room.width + x]?.includes(me?.seat) ?? false)),
  );
}

/** Taps the middle of an element as a finger does, whatever is there by then. */
async function tap(page, locator, times = 1) {
  await steady(page);
  const box = await locator.evaluateAll(([element]) => {
    element?.scrollIntoView({ block: "nearest" });
    return element?.getBoundingClientRect().toJSON();
  });
  for (let i = 0; box && i < times; i++) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

const buttons = (page, name) => page.getByRole("button", { name }).filter({ visible: true });
const ONWARD = /^(Ready|Next round|Rematch|To the|Start round|Resume|Next board)/;
const ELSEWHERE = /^(Rejoin|Try again|Play board|Return to|(Play|Go on|Open):)/;

/** Does what loads another page, and waits for that page. */
async function departBy(page, taps) {
  await expectLoad(page);
  // A tap fails if the page goes from under it.
  await until(async () => (await hasLoaded(page)) || taps().catch(() => {}), "the next page");
}

/** Takes the screen's way on. */
async function tapOnward(page, times, { leadsBack }) {
  // A challenge has a room for each board.
  const elsewhere = buttons(page, leadsBack ? new RegExp(`${ELSEWHERE.source}|^Next board`) : ELSEWHERE);
  if ((await elsewhere.count()) === 0) return tap(page, buttons(page, ONWARD), times);
  await departBy(page, () => tap(page, elsewhere, times));
}

/** Taps where the cells are. The last step's effect may have taken the board away meanwhile, as it can for a person. */
async function pressCells(page, cells) {
  await steady(page);
  const points = await mainBoard(page).evaluateAll(([board], cells) => {
    board?.scrollIntoView({ block: "nearest" });
    if (!board?.checkVisibility()) return [];
    const { left, top } = board.getBoundingClientRect();
    return cells
      .map(([x, y]) => board.view.toElement({ x: x + 0.5, y: y + 0.5 }))
      .map(({ x, y }) => [left + x, top + y]);
  }, cells);
  for (const point of points) await page.mouse.click(...point);
}

async function fromMenu(page, item) {
  await tap(page, buttons(page, "Room menu"), 2);
  for (let depth = 0; depth < 2; depth++)
    await tap(page, page.getByRole("dialog").getByRole("button", { name: item }), 2);
  await page.keyboard.press("Escape");
}

/** Declares the test of one walk. The seed also picks the kind of game. */
export function testWalk(seed) {
  test(`each screen of walk ${seed} has a way on, and the server's figures`, async (t) => {
    const roll = dice(seed);
    const proxy = await startBehindProxy(BASE);
    const { server } = proxy;
    const room = await GAMES[seed % GAMES.length](server);
    const guests = [room.host, await server.guest("Birch")];
    await room.admit?.(guests[1]);
    const pages = await Promise.all(
      guests.map((guest, i) =>
        visit(proxy, `${BASE}/`, { guest, saved: { named: true }, viewport: [DESKTOP, PHONE][i] }),
      ),
    );
    for (const page of pages) await page.goto(BASE + room.path);

    const goOn = (times) => (page, screen) =>
      screen.playable ? actions.clear(page, screen) : tapOnward(page, times, room);
    const actions = {
      goOn: goOn(1),
      goOnTwice: goOn(2),
      clear: (page, { playable, rows }) => playable && (room.clear?.(pages) ?? pressCells(page, solve(rows))),
      press: (page, { playable }) => playable && pressCells(page, [[roll(3), roll(3)]]),
      undo: (page) => tap(page, buttons(page, "Undo"), 2),
      reload: (page) => page.reload(),
      cut: () => proxy.cut(),
      cutAndPress: (page, screen) => proxy.cut() ?? actions.press(page, screen),
      pause: (page) => tap(page, buttons(page, "Pause")),
      later: async (page) => {
        const [path] = await page
          .getByRole("link", { name: "Go on later" })
          .evaluateAll((links) => links.map(({ href }) => href));
        if (path) await page.goto(room.admit ? BASE + room.path : path);
      },
      leave(page, { view }) {
        const taps = () => fromMenu(page, /^Leave/);
        return room.leadsBack && !["challenge", "group"].includes(view) ? departBy(page, taps) : taps();
      },
      giveUp: (page) => fromMenu(page, /^(Resign|Restart)/),
      async back(page) {
        await travel(page, -1);
        await travel(page, 1);
      },
    };
    const names = [...Object.keys(actions), ...Array(4).fill("goOn"), ...Array(3).fill("goOnTwice")];
    const [trail, views] = [[], new Set()];

    const agree = async () => {
      let fault;
      const look = async () => {
        const state = await room.read();
        const screens = await Promise.all(pages.map((page) => page.evaluate(readScreen).catch(() => ({}))));
        fault = screens.map((screen) => faultOf(screen) ?? (screen.view && room.faultOf(screen, state)));
        return !fault.some(Boolean) && screens;
      };
      return until(look).catch((error) => assert.fail(`${fault} after ${trail.join(", ")}: ${error.message}`));
    };

    for (let step = 0; step < STEPS; step++) {
      const screens = await agree();
      const [who, name] = [roll(pages.length), names[roll(names.length)]];
      trail.push(`${who} ${name} in ${screens[who].view}`);
      views.add(screens[who].view);
      // Whoever has left has only one thing to do.
      await actions[screens[who].view ? name : "goOn"](pages[who], screens[who]);
    }
    await agree();
    t.diagnostic(`${room.rounds()} rounds ended`);
    assert.ok(views.has("board") && room.rounds() > 0, `the walk saw only ${[...views]}`);
    assert.deepEqual(proxy.strays, []);
  });
}

// How the end of a round, a series and an event is worded.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Mirror } from "../client/game/mirror.js";
import { useWords } from "../client/lib/words.js";
import { noWinnerNote } from "../client/modes/event.js";
import { MODES } from "../client/modes/modes.js";
import { outageNote } from "../client/room/outage.js";
import { wantingRematch, whyCutShort } from "../client/room/series.js";
import { headlineOf } from "../client/watch/headline.js";
import phrases from "../client/words/en/index.js";

useWords({ locale: "en", phrases });

const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const [amber, birch, cedar] = ["Amber", "Birch", "Cedar"].map((name, seat) => ({ seat, id: `p${seat}`, name }));
const titles = (room, ...viewers) => viewers.map((me) => plain(MODES[room.mode].round.outcome(room, me).title));

function overlayOf(room, clock = { time: 0 }) {
  const { title, note } = headlineOf(new Mirror(structuredClone(room)), clock, false);
  return [plain(title), plain(note)];
}

const first = { place: 1, status: "cleared", time_ms: 4000 };
const TIE = {
  mode: "race",
  phase: "finished",
  ending: "cleared",
  winner: null,
  players: [amber, birch, cedar],
  results: [
    { ...amber, ...first },
    { ...birch, ...first },
    { ...cedar, place: 3 },
  ],
};

test("two first places are shared, and are neither a time-out nor a round that nobody won", () => {
  const shared = "Amber and Birch share first place";
  for (const series of [undefined, { played: 1, over: false }]) {
    const mine = "You share first place!";
    assert.deepEqual(titles({ ...TIE, series }, amber, birch, cedar, undefined), [mine, mine, shared, shared]);
  }
  assert.deepEqual(titles({ ...TIE, series: { played: 3, over: true, wins: [] } }, amber), ["The series is drawn"]);
  const { record } = MODES.race;
  assert.equal(plain(record.headline({ winner: null, players: TIE.results })), "Amber and Birch shared first place");
  assert.equal(record.outcome({ players: 3, place: 1, cleared: true }), "shared first place");
  const nobody = [amber, birch].map((racer) => ({ ...racer, place: 1 }));
  assert.deepEqual(titles({ ...TIE, ending: "time", results: nobody }, amber), ["Time ran out"]);
});

test("an outage is told, with its cost where the round could have been ranked", () => {
  const stood = "The clock stood still for 25 s while the server was away.";
  const unranked = `${stood} This round goes on no leaderboard.`;
  for (const [room, note] of [
    [{ kind: "daily" }, unranked],
    [{ kind: "match", rated: true }, unranked],
    [{ mode: "coop", players: [amber] }, unranked],
    [{ mode: "coop" }, stood],
    [{ kind: "challenge" }, stood],
    [{ mode: "event", rounds: 3 }, stood],
    [{ outage_ms: undefined }, ""],
  ]) {
    assert.equal(outageNote({ ...TIE, outage_ms: 25_200, ...room }), note);
  }
});

test("the overlay says that time stands still", () => {
  const room = { mode: "race", phase: "playing", players: [] };
  assert.deepEqual(overlayOf(room), ["", ""]);
  assert.deepEqual(overlayOf(room, { time: 0, stands: "silence" }), [
    "Waiting for the server…",
    "If the server is down, time stands still.",
  ]);
  assert.match(overlayOf(room, { time: 0, stands: "outage" })[1], /Time stands still until a racer is back/);
});

const wins = [
  { ...amber, wins: 0 },
  { ...birch, wins: 1 },
];
const WAITING = {
  mode: "race",
  phase: "lobby",
  series: { played: 1, over: false, wins },
  players: [
    { ...amber, online: true, ready: true },
    { ...birch, ready: true, forfeits_at: 60_000 },
  ],
};

test("a series says whom it waits for and how long, and nobody wants a rematch in the middle of it", () => {
  assert.deepEqual(overlayOf(WAITING, { time: 17_000 }), ["Waiting for Birch to come back", "Birch forfeits in 43 s."]);
  assert.deepEqual(wantingRematch(WAITING), []);
  for (const series of [undefined, { played: 0 }, { played: 2, over: true }]) {
    assert.deepEqual(wantingRematch({ ...WAITING, series }), [WAITING.players[0]]);
  }
});

test("a series that its leader has left names its winner, and why", () => {
  const series = { played: 1, over: true, wins, winner: amber.id, left: wins[1] };
  const room = { ...WAITING, players: [amber, birch], series };
  assert.deepEqual(titles(room, amber, birch), ["You win the series!", "Amber wins the series"]);
  assert.deepEqual(overlayOf(room), ["Amber wins the series", "Birch left, which ends the series."]);
  assert.match(whyCutShort(room, birch.id), /^You left or stayed away/);
});

test("an event without a first place has no winner, on anyone's screen", () => {
  const leaders = [
    { ...amber, place: 2, out_in: 3 },
    { ...birch, place: 3, out_in: 2 },
  ];
  const room = { mode: "event", over: true, round: 3, scoring: "knockout", leaders };
  const viewers = [{ ...amber, team: 1, standing: leaders[0] }, { ...birch, standing: leaders[1] }, undefined];
  for (const team_standings of [undefined, [{ team: 1, place: 1, points: 0 }]]) {
    assert.deepEqual(titles({ ...room, team_standings }, ...viewers), Array(3).fill("Nobody wins"));
  }
  assert.equal(noWinnerNote(room), "Everyone was out by the end.");
  assert.equal(noWinnerNote({ ...room, scoring: "points" }), "Nobody scored.");
  assert.equal(noWinnerNote({ ...room, over: false }), "");
  assert.deepEqual(titles({ ...room, leaders: [] }, undefined), ["Nobody wins"]);
});

test("an event's first place can be shared", () => {
  const leaders = [amber, birch].map((racer) => ({ ...racer, place: 1 }));
  assert.deepEqual(titles({ mode: "event", over: true, leaders }, { ...amber, standing: leaders[0] }, undefined), [
    "You share first place!",
    "Amber and Birch win",
  ]);
});

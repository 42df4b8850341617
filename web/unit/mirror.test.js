import assert from "node:assert/strict";
import { test } from "node:test";
import { Mirror } from "../client/game/mirror.js";
import { Outbox } from "../client/game/outbox.js";

const player = (seat, more) => ({ seat, id: `p${seat}`, name: `P${seat}`, online: true, presses: 0, ...more });
const room = (more) => ({
  v: 1,
  mode: "coop",
  rule: "cross",
  phase: "playing",
  round: 1,
  starts_at: 0,
  board: ["110", "100"],
  players: [player(0)],
  ...more,
});
const delta = (...presses) => ({ t: "delta", v: 2, presses });

test("a shared board follows presses, and its clock starts at the first", () => {
  const mirror = new Mirror(room());
  mirror.apply(delta([0, 2, 1, 1, 1]), 500);
  mirror.apply(delta([0, 0, 0, 1, 2]), 900);
  mirror.apply({ t: "from_a_later_release" }, 950);
  assert.deepEqual(
    [mirror.board.rows(), mirror.players.get(0).presses, mirror.room.starts_at],
    [["001", "011"], 2, 500],
  );
});

test("the editor's press toggles one light and counts nothing", () => {
  const mirror = new Mirror(room({ mode: "race", phase: "editing" }));
  mirror.apply(delta([0, 2, 1, 1, 1]), 0);
  assert.deepEqual([mirror.board.rows(), mirror.players.get(0).presses], [["110", "101"], 0]);
});

test("racers have a board each, and progress belongs to its round", () => {
  const board = ["110", "100"];
  const mirror = new Mirror(room({ mode: "race", players: [player(0, { board }), player(1, { board })] }));
  mirror.apply(delta([1, 0, 0, 1, 1]), 0);
  assert.deepEqual(
    [0, 1].map((seat) => mirror.boardOf(seat).litCount()),
    [3, 0],
  );
  const progress = (round, from, times) => {
    const steps = times.map((ms) => [ms, 0, 0, 0, 1]);
    mirror.apply({ t: "progress", progress: { round, from, steps, percent: times, wasted: [] } }, 0);
  };
  progress(1, 0, [1, 2]);
  progress(1, 1, [3]);
  progress(2, 0, [4]);
  assert.deepEqual(
    mirror.scores.detail.presses.map(({ ms }) => ms),
    [1, 3],
  );
  mirror.apply({ t: "state", room: room({ round: 2 }) }, 0);
  assert.equal(mirror.scores.detail, undefined);
});

test("a freed seat goes with its board, and the host changes only if the message says so", () => {
  const players = [0, 1, 2].map((seat) => player(seat, { board: ["110", "100"] }));
  const mirror = new Mirror(room({ mode: "race", host: "p0", players }));
  const afterLeft = (message) => {
    mirror.apply({ t: "left", ...message }, 0);
    const seats = mirror.room.players.map(({ seat }) => seat);
    for (const bySeat of [mirror.players, mirror.racerBoards]) assert.deepEqual([...bySeat.keys()], seats);
    return [mirror.room.v, mirror.room.host, seats];
  };
  assert.deepEqual(afterLeft({ v: 2, seat: 1 }), [2, "p0", [0, 2]]);
  assert.deepEqual(afterLeft({ v: 3, seat: 0, host: "p2" }), [3, "p2", [2]]);
  assert.deepEqual(afterLeft({ v: 4, seat: 2, host: "" }), [4, "", []]);
});

test("a shared board's total keeps the presses of those who leave, and counts them once when they return", () => {
  const mirror = new Mirror(room({ players: [player(0, { presses: 1 }), player(1, { presses: 8 })] }));
  for (const message of [
    { t: "left", seat: 1 },
    { t: "player", player: player(1, { id: "new" }) },
    { t: "state", room: room({ players: [player(0, { presses: 1 })] }), departed_presses: 8 },
    { t: "player", player: player(2, { id: "p1", presses: 8 }) },
  ]) {
    mirror.apply(message, 0);
    assert.equal(mirror.totalPresses, 9, message.t);
  }
});

test("a result stays until its viewer moves on, must race, or has come to watch", () => {
  const holds = (you, next, moveOn) => {
    const mirror = new Mirror(room({ phase: "finished" }), you);
    if (moveOn) mirror.moveOn();
    assert.equal(mirror.result.round, 1);
    mirror.apply({ t: "state", room: room({ round: 2, ...next }) }, 0);
    return mirror.result?.round === 1;
  };
  const you = { seat: 0 };
  assert.equal(holds(you, { starts_at: 5 }), true);
  assert.equal(holds(you, {}, true), false);
  assert.equal(holds(you, { mode: "race", phase: "countdown", starts_at: 5 }), true);
  assert.equal(holds(you, { mode: "race", phase: "countdown", players: [player(0, { racing: true })] }), false);
  assert.equal(holds(you, { mode: "race", phase: "lobby", players: [player(0, { ready: true })] }), false);
  assert.equal(holds(undefined, {}), true);
  assert.equal(holds(undefined, { starts_at: 5 }), false);
});

const LEFT_LIT = ["010", "000"];

/** The lobby after a round that seat 1 has won against seat 0, and in which seat 1 is ready for the next. */
const rematchLobby = (more) =>
  room({
    mode: "race",
    phase: "lobby",
    round: 2,
    board: null,
    players: [player(0), player(1, { ready: true }), player(2)],
    last_round: {
      round: 1,
      board: LEFT_LIT,
      winner: 1,
      results: [player(1), player(0)],
      boards: [["000", "000"], LEFT_LIT],
    },
    ...more,
  });

test("a page that loads in a rematch's lobby has the last result, with its racer's board", () => {
  const resultFor = (seat) => new Mirror(rematchLobby(), seat === undefined ? undefined : { seat }).result;
  const { phase, round, winner, players } = resultFor(0);
  assert.deepEqual([phase, round, winner, players[0].board], ["finished", 1, 1, LEFT_LIT]);
  assert.equal(resultFor(undefined).round, 1, "a spectator");
  assert.equal(resultFor(1), undefined, "one who has asked for the rematch");
  assert.equal(resultFor(2), undefined, "one who was not in that round");
});

test("the last result follows what the lobby learns, and does not come back once it is left", () => {
  const mirror = new Mirror(rematchLobby(), { seat: 0 });
  const series = { played: 1, over: true, winner: "p0" };
  const last_round = { ...rematchLobby().last_round, replay: "stored", series: { played: 1, over: false } };
  mirror.apply({ t: "state", room: rematchLobby({ series, last_round }) }, 0);
  assert.deepEqual([mirror.result.replay, mirror.result.series], ["stored", series]);
  mirror.moveOn();
  mirror.apply({ t: "state", room: rematchLobby() }, 0);
  assert.equal(mirror.result, undefined);
});

test("names that look alike get tags, which go again with the likeness", () => {
  const named = (...names) => room({ players: names.map((name, seat) => player(seat, { name, id: `id-x${seat}k` })) });
  const shown = (mirror) => mirror.room.players.map(({ name }) => name);
  for (const twin of ["Max", "max", "M\u200bax", "Ma x", "Ｍａｘ", "Max\u2800", "Max #x0k"]) {
    assert.deepEqual(shown(new Mirror(named("Max", twin, "Moritz"))), ["Max #x0k", `${twin} #x1k`, "Moritz"]);
  }
  const mirror = new Mirror(named("Max", "Max"));
  mirror.apply({ t: "player", player: player(1, { name: "Maxi", id: "id-x1k" }) }, 0);
  assert.deepEqual(shown(mirror), ["Max", "Maxi"]);
  mirror.apply({ t: "chat", lines: [{ player: "viewer-x0k", name: "MAX" }] }, 0);
  assert.deepEqual(shown(mirror), ["Max #d-x0k", "Maxi"]);
});

const welcome = (link, acked) => ({ t: "welcome", you: { seat: 0, link, acked } });
const numbers = (commands) => commands.map(({ n }) => n);

function outboxOfThree() {
  const outbox = new Outbox();
  outbox.acknowledge(welcome(3, 10));
  for (let x = 0; x < 3; x++) outbox.add({ t: "press", x, y: 0 }, 0);
  return outbox;
}

test("each kind of answer acknowledges its commands, and no others", () => {
  for (const [message, pending, failed] of [
    [delta([0, 0, 0, 3, 11]), [12, 13], []],
    [delta([0, 0, 0, 4, 12], [0, 0, 0, 0, 12], [1, 2, 1, 3, 12]), [11, 12, 13], []],
    [{ t: "ack", n: 12 }, [13], []],
    [{ t: "ack", n: 4 }, [11, 12, 13], []],
    [{ t: "state", you: { acked: 13 } }, [], []],
    [{ t: "refused", n: 12 }, [13], [12]],
    [welcome(3, 11), [12, 13], []],
  ]) {
    const outbox = outboxOfThree();
    assert.deepEqual(numbers(outbox.acknowledge(message, true)), failed);
    assert.deepEqual(numbers(outbox.pending), pending);
    assert.equal(outbox.add({ t: "ready" }, 0).n, 14);
  }
});

test("a room that has forgotten the client gets nothing again", () => {
  for (const message of [welcome(4, 0), welcome(3, 9)]) {
    const outbox = outboxOfThree();
    assert.deepEqual(numbers(outbox.acknowledge(message)), [11, 12, 13]);
    assert.equal(outbox.add({ t: "ready" }, 0).n, message.you.acked + 1);
  }
});

test("a teammate's press on the same cell foretells a collision, and a rival's does not", () => {
  for (const shared of [true, false]) {
    const outbox = outboxOfThree();
    outbox.acknowledge(delta([1, 1, 0, 7, 1]), shared);
    assert.deepEqual(numbers(outbox.pending.filter(({ collides }) => collides)), shared ? [12] : []);
  }
});

test("at most 64 commands wait", () => {
  const outbox = new Outbox();
  assert.equal(Array.from({ length: 70 }, () => outbox.add({ t: "ready" }, 0)).filter(Boolean).length, 64);
});

test("a deputy starts rounds, and changes the game only as a moderator", () => {
  const rights = (more) => {
    const { startsRounds, leads } = new Mirror(room({ host: "away", players: [player(0, more)] }), { seat: 0 });
    return [startsRounds, leads];
  };
  assert.deepEqual(rights({ deputy: true }), [true, false]);
  assert.deepEqual(rights({ deputy: true, moderator: true }), [true, true]);
  assert.deepEqual(rights({ moderator: true }), [false, false]);
});

test("a name that was erased while the page was away is forgotten", () => {
  const mirror = new Mirror(room());
  const line = (name) => ({ t: "chat", lines: [{ id: 1, player: "gone", name, text: "hi" }] });
  mirror.apply(line("Rude"), 0);
  mirror.apply({ t: "welcome", now: 0, room: room() }, 0);
  mirror.apply(line("Amber Moth"), 0);
  assert.equal(mirror.names.nameOf("gone"), "Amber Moth");
});

test("a spectator's delay does not bring an erased name back", () => {
  const delayed = (name) => room({ mode: "race", spectator_delay_ms: 30_000, players: [player(0, { name })] });
  const mirror = new Mirror(delayed("Rude"));
  mirror.apply({ t: "renamed", names: { p0: "Deleted player" } }, 1000);
  mirror.apply({ t: "state", room: delayed("Rude") }, 30_000);
  assert.equal(mirror.players.get(0).name, "Deleted player");
  mirror.apply({ t: "state", room: delayed("Polite") }, 40_000);
  assert.equal(mirror.players.get(0).name, "Polite");
});

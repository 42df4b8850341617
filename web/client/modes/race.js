/** @import { Round } from "../protocol/competing.js" */
/** @import { Player, Result, Room } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */
/** @import { Mode } from "./modes.js" */
import { clock, isolate, names, ordinal } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** With less time than this left, every race's clock counts down. */
const HURRY_MS = 30_000;

/** @type {Mode} Each racer presses a copy of one board. */
export const race = {
  setup: { way: "race" },
  round: {
    sharedBoard: false,
    hasLobby: true,
    keepsResult: true,
    offers: ["resign"],
    takesPart: (player) => player?.racing === true && !player.status,
    allowsHints: (room) => room.hints,
    spectatorDelayMs: (room) => room.spectator_delay_ms,
    countsDown: ({ room, me }, leftMs) => !me?.status && (room.goal === "fewest" || leftMs < HURRY_MS),
    title: (room) =>
      room.goal === "fewest" ? phrase("settings.goal.fewest") : room.party ? phrase("way.party") : phrase("way.race"),
    startCall: () => phrase("race.go"),
    outcome,
    nextLabel: ({ series }) => (series && !series.over ? phrase("result.next") : phrase("result.rematch")),
    leavesGhost: (player) => player.status === "cleared",
  },
  record: {
    headline,
    fact: (replay) => (replay.goal === "fewest" ? phrase("replay.fewest") : undefined),
    ghost: (_, rival) => ({ who: isolate(rival.name), presses: rival.presses, ms: rival.time_ms }),
    name: () => phrase("way.race"),
    outcome: placing,
    bestNote: () => phrase("profile.race"),
  },
};

/** @param {Room} room whether it is one player's single try at a board that others have yet to see */
export const isAttempt = ({ kind }) => kind === "daily" || kind === "challenge";

/**
 * Who won a round. Racers who cleared and share the best place all did, though the round then names no winner.
 * @param {number | null} winner
 * @param {Result[]} results
 */
export function winnersOf(winner, results) {
  if (winner !== null) return results.filter(({ seat }) => seat === winner);
  const cleared = results.filter((result) => result.status === "cleared");
  const best = Math.min(...cleared.map(({ place = 1 }) => place));
  return cleared.filter(({ place = 1 }) => place === best);
}

/**
 * What was taken off whose time for their ping, if that has placed a slower time no worse than a faster one.
 * @param {Result[]} results
 */
export function creditNote(results) {
  const clears = results.filter(({ status }) => status === "cleared");
  const overtook = clears.some((a) =>
    clears.some((b) => (a.time_ms ?? 0) > (b.time_ms ?? 0) && (a.place ?? 0) <= (b.place ?? 0)),
  );
  const credits = results
    .filter(({ credit_ms }) => credit_ms)
    .map(({ name, credit_ms = 0 }) => `${isolate(name)} ${phrase("unit.ms", { n: credit_ms })}`);
  return overtook && credits.length > 0 && phrase("race.credits", { credits: credits.join(", ") });
}

/**
 * Whether a race ended at its time limit with no board clear.
 * @param {number | null} winner
 * @param {Result[]} results
 */
export const timeRanOut = (winner, results) =>
  winnersOf(winner, results).length === 0 && results.some(({ status }) => !status);

/**
 * @param {Room} room
 * @param {Player | undefined} me
 */
function outcome(room, me) {
  if (room.abandoned) return { title: phrase("race.off"), happy: false };
  if (room.series?.over) return seriesOutcome(room, me);
  const { series, results = [] } = room;
  if (timeRanOut(room.winner, results)) return { title: phrase("race.timeOut"), happy: false };
  if (isAttempt(room)) {
    const cleared = results.find(({ bot }) => !bot)?.status === "cleared";
    return { title: cleared ? phrase("result.lightsOut") : phrase("race.notThisTime"), happy: cleared };
  }
  const winners = winnersOf(room.winner, results);
  if (winners.length === 0) return { title: phrase("race.nobody"), happy: false };
  const onlooker = !results.some(({ id }) => id === me?.id);
  const won = winners.some(({ id, bot }) => id === me?.id && !bot);
  const prize = series ? "round" : "race";
  if (won) return { title: winners.length > 1 ? phrase("race.youShare") : phrase(`race.youWin.${prize}`), happy: true };
  const name = names(winners.map(({ name, bot }) => ({ name: bot === "ghost" ? ghostOf(name) : name })));
  const title = winners.length > 1 ? phrase("race.share", { names: name }) : phrase(`race.wins.${prize}`, { name });
  // In a party, a clear is worth points in any place.
  return { title, happy: onlooker || Boolean(room.party && me?.status === "cleared") };
}

/** @param {string} name */
const ghostOf = (name) => phrase("race.ghostOf", { name: isolate(name) });

/**
 * @param {Room} room whose series is over
 * @param {Player | undefined} me
 */
function seriesOutcome({ series, players, results = [], party }, me) {
  const prize = party ? "party" : "series";
  const racers = series?.wins ?? [];
  const winner = [...results, ...players, ...racers].find(({ id }) => id === series?.winner);
  if (!winner) return { title: series?.left ? phrase("race.nobody") : phrase("race.drawn"), happy: false };
  if (winner.id === me?.id) return { title: phrase(`race.youWin.${prize}`), happy: true };
  const onlooker = !racers.some(({ id }) => id === me?.id);
  return { title: phrase(`race.wins.${prize}`, { name: isolate(winner.name) }), happy: onlooker };
}

/** @param {Replay} replay */
function headline({ players, winner }) {
  const [alone] = players.length === 1 ? players : [];
  if (alone && alone.status !== "cleared") return phrase("race.notCleared", { name: isolate(alone.name) });
  const winners = alone ? [alone] : winnersOf(winner, players);
  if (winners.length > 1) return phrase("race.shared", { names: names(winners) });
  const [best] = winners;
  if (!best) return timeRanOut(winner, players) ? phrase("race.timeOut") : phrase("race.nobodyWon");
  const values = { name: isolate(best.name), time: clock(best.time_ms ?? 0, true) };
  if (best.status !== "cleared") return phrase("race.won", values);
  return players.length > 1 ? phrase("race.wonIn", values) : phrase("race.clearedIn", values);
}

/** @param {Round} round */
function placing({ players, won, place = players, cleared }) {
  if (players === 1) return cleared ? phrase("profile.cleared") : phrase("profile.notCleared");
  if (won) return phrase("profile.won");
  if (place === 1) return cleared ? phrase("profile.sharedFirst") : phrase("profile.drawn");
  return players === 2 ? phrase("profile.lost") : phrase("profile.placeOf", { place: ordinal(place), total: players });
}

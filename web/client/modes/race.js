/** @import { Round } from "../protocol/competing.js" */
/** @import { Player, Result, Room } from "../protocol/types.js" */
/** @import { Replay } from "../protocol/replay.js" */
/** @import { Mode } from "./modes.js" */
import { clock, isolate, ordinal } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** With less time than this left, every race's clock counts down. */
const HURRY_MS = 30_000;

/** @type {Mode} Each racer presses a copy of one board. */
export const race = {
  setup: {
    way: "race",
    maxSide: 32,
    minSeats: 2,
    maxSeats: 16,
    settings: [
      "goal",
      "best_of",
      "time_limit_ms",
      "spectator_delay_ms",
      "hide_boards",
      "hints",
      "tie_break",
      "host_starts",
    ],
  },
  round: {
    sharedBoard: false,
    hasLobby: true,
    keepsResult: true,
    offers: ["resign"],
    takesPart: (player) => player?.racing === true && !player.status,
    allowsHints: (room) => room.hints,
    spectatorDelayMs: (room) => room.spectator_delay_ms,
    countsDown: ({ room, me }, leftMs) => !me?.status && (room.goal === "fewest" || leftMs < HURRY_MS),
    title: (room) => (room.goal === "fewest" ? phrase("settings.fewest") : phrase("way.race")),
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
 * Whether a race ended at its time limit with no board clear.
 * @param {number | null} winner
 * @param {Result[]} results
 */
export const timeRanOut = (winner, results) => winner === null && results.some(({ status }) => !status);

/**
 * @param {Room} room
 * @param {Player | undefined} me
 */
function outcome(room, me) {
  if (room.abandoned) return { title: phrase("race.off"), happy: false };
  const { series, results = [] } = room;
  if (!series?.over && timeRanOut(room.winner, results)) return { title: phrase("race.timeOut"), happy: false };
  if (isAttempt(room)) {
    const cleared = results.find(({ bot }) => !bot)?.status === "cleared";
    return { title: cleared ? phrase("result.lightsOut") : phrase("race.notThisTime"), happy: cleared };
  }
  const winner = series?.over
    ? [...results, ...room.players, ...(series.wins ?? [])].find(({ id }) => id === series.winner)
    : results.find(({ seat }) => seat === room.winner);
  const prize = series ? (series.over ? "series" : "round") : "race";
  if (!winner) return { title: series?.over ? phrase("race.drawn") : phrase("race.nobody"), happy: false };
  const bot = "bot" in winner && winner.bot;
  if (winner.id === me?.id && !bot) return { title: phrase(`race.youWin.${prize}`), happy: true };
  const name = bot === "ghost" ? phrase("race.ghostOf", { name: isolate(winner.name) }) : isolate(winner.name);
  return { title: phrase(`race.wins.${prize}`, { name }), happy: !results.some(({ id }) => id === me?.id) };
}

/** @param {Replay} replay */
function headline({ players, winner }) {
  const [alone] = players.length === 1 ? players : [];
  if (alone && alone.status !== "cleared") return phrase("race.notCleared", { name: isolate(alone.name) });
  const best = alone ?? players.find(({ seat }) => seat === winner);
  if (!best) return timeRanOut(winner, players) ? phrase("race.timeOut") : phrase("race.nobodyWon");
  const values = { name: isolate(best.name), time: clock(best.time_ms ?? 0, true) };
  if (best.status !== "cleared") return phrase("race.won", values);
  return players.length > 1 ? phrase("race.wonIn", values) : phrase("race.clearedIn", values);
}

/** @param {Round} round */
function placing({ players, won, place = players, cleared }) {
  if (players === 1) return cleared ? phrase("profile.cleared") : phrase("profile.notCleared");
  if (won) return phrase("profile.won");
  if (place === 1) return phrase("profile.drawn");
  return players === 2 ? phrase("profile.lost") : phrase("profile.placeOf", { place: ordinal(place), total: players });
}

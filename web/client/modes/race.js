/** @import { Round } from "../compete/types.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Replay } from "../replay/timeline.js" */
/** @import { Mode } from "./modes.js" */
import { clock, isolate, ordinal } from "../lib/format.js";

/** With less time than this left, every race's clock counts down. */
const HURRY_MS = 30_000;

/** @type {Mode} Each racer presses a copy of one board. */
export const race = {
  setup: {
    noun: "race",
    way: "race",
    maxSide: 32,
    minSeats: 2,
    maxSeats: 16,
    settings: ["goal", "best_of", "time_limit_ms", "spectator_delay_ms", "hide_boards", "hints"],
  },
  round: {
    sharedBoard: false,
    offers: ["resign"],
    takesPart: (player) => player?.racing === true && !player.status,
    allowsHints: (room) => room.hints,
    spectatorDelayMs: (room) => room.spectator_delay_ms,
    countsDown: ({ room, me }, leftMs) => !me?.status && (room.goal === "fewest" || leftMs < HURRY_MS),
    title: (room) => (room.goal === "fewest" ? "Fewest presses" : "Race"),
    startCall: () => "Go!",
    outcome,
    nextLabel: ({ series }) => (series && !series.over ? "Next round" : "Rematch"),
    leavesGhost: (player) => player.status === "cleared",
  },
  record: {
    headline,
    fact: (replay) => (replay.goal === "fewest" ? "fewest presses" : undefined),
    ghost: (_, rival) => ({ who: isolate(rival.name), presses: rival.presses, ms: rival.time_ms }),
    name: () => "Race",
    outcome: placing,
    bestNote: "race",
  },
};

/** @param {Mirror} mirror */
function outcome({ room, me }) {
  if (room.abandoned) return { title: "The match is off", happy: false };
  const { series, results = [] } = room;
  if (room.kind === "daily") {
    const cleared = results[0]?.status === "cleared";
    return { title: cleared ? "Lights out!" : "Not this time", happy: cleared };
  }
  const winner = series?.over
    ? [...results, ...room.players].find(({ id }) => id === series.winner)
    : results.find(({ seat }) => seat === room.winner);
  const prize = series ? (series.over ? " the series" : " the round") : "";
  if (!winner) return { title: series?.over ? "The series is drawn" : "Nobody wins", happy: false };
  if (winner.id === me?.id && !winner.bot) return { title: `You win${prize}!`, happy: true };
  const name = isolate(winner.name) + (winner.bot === "ghost" ? "'s ghost" : "");
  return { title: `${name} wins${prize}`, happy: !me?.racing };
}

/** @param {Replay} replay */
function headline({ players, winner }) {
  const best = players.find(({ seat }) => seat === winner);
  if (!best) return "Nobody won";
  const verb = players.length > 1 ? "won" : "cleared it";
  return `${isolate(best.name)} ${best.status === "cleared" ? `${verb} in ${clock(best.time_ms ?? 0, true)}` : "won"}`;
}

/** @param {Round} round */
function placing({ players, won, place = players, cleared }) {
  if (players === 1) return cleared ? "cleared" : "not cleared";
  if (won) return "won";
  if (place === 1) return "drawn";
  return players === 2 ? "lost" : `${ordinal(place)} of ${players}`;
}

/** @import { Mode } from "./modes.js" */
import { clock, count, isolate } from "../lib/format.js";

/** @param {number} players */
const company = (players) => (players > 1 ? "Together" : "Alone");

/** @type {Mode} Everyone presses one board, until it is dark. */
export const coop = {
  setup: {
    noun: "shared board",
    way: "together",
    soloWay: "alone",
    maxSide: 256,
    minSeats: 1,
    maxSeats: 1000,
    settings: [],
  },
  round: {
    sharedBoard: true,
    offers: ["point", "restart", "revert"],
    takesPart: () => true,
    allowsHints: () => true,
    spectatorDelayMs: () => 0,
    countsDown: () => false,
    title: (room) => company(room.seats),
    startCall: (room) => `Round ${room.round}.`,
    outcome: () => ({ title: "Lights out!", happy: true }),
    nextLabel: () => "Next round",
    leavesGhost: (player) => player.presses > 0,
  },
  record: {
    headline: (replay) => `Cleared in ${clock(replay.duration_ms, true)}`,
    fact: (replay) => count(replay.players.length, "player"),
    ghost: ({ players, duration_ms }, rival) => ({
      who: players.length > 1 ? "A team" : isolate(rival.name),
      presses: players.reduce((sum, player) => sum + player.presses, 0),
      ms: duration_ms,
    }),
    name: (round) => company(round.players),
    outcome: (round) => (round.cleared ? "cleared" : "not cleared"),
    bestNote: "alone",
  },
};

/** @import { Mode } from "./modes.js" */
import { clock, isolate, playerCount } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** @param {number} players */
const company = (players) => (players > 1 ? phrase("way.together") : phrase("way.alone"));

/** @type {Mode} Everyone presses one board, until it is dark. */
export const coop = {
  setup: { way: "together", soloWay: "alone" },
  round: {
    sharedBoard: true,
    hasLobby: false,
    keepsResult: true,
    offers: ["point", "restart", "revert"],
    takesPart: () => true,
    allowsHints: () => true,
    spectatorDelayMs: () => 0,
    countsDown: () => false,
    title: (room) =>
      room.shares ? phrase(room.shares === "hidden" ? "shares.hidden" : "shares.open") : company(room.seats),
    startCall: (room) =>
      `${room.shares ? phrase("challenge.boardNumber", { n: (room.streak ?? 0) + 1 }) : phrase("status.round", { n: room.round })}.`,
    outcome: () => ({ title: phrase("result.lightsOut"), happy: true }),
    nextLabel: (room) => (room.shares ? phrase("shares.next") : phrase("result.next")),
    leavesGhost: (player) => player.presses > 0,
  },
  record: {
    headline: (replay) => phrase("result.clearedIn", { time: clock(replay.duration_ms, true) }),
    fact: (replay) => playerCount(replay.players.length),
    ghost: ({ players, duration_ms }, rival) => ({
      who: players.length > 1 ? phrase("ghost.team") : isolate(rival.name),
      presses: players.reduce((sum, player) => sum + player.presses, 0),
      ms: duration_ms,
    }),
    name: (round) => company(round.players),
    outcome: (round) => (round.cleared ? phrase("profile.cleared") : phrase("profile.notCleared")),
    bestNote: () => phrase("profile.alone"),
  },
};

/** @import { Player, Room, Scoring, Summary } from "../protocol/types.js" */
/** @import { Mode } from "./modes.js" */

import { isolate, names, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { race } from "./race.js";

/** @type {Mode} One host runs many racers through a list of boards. Its replays are those of races. */
export const event = {
  setup: {},
  round: {
    ...race.round,
    hasLobby: false,
    keepsResult: false,
    hostsDeeds,
    allowsHints: () => false,
    countsDown: ({ me }) => !me?.status,
    title: (room) =>
      room.phase !== "lobby" ? roundOf(room) : room.title ? isolate(room.title) : phrase("event.title"),
    startCall: (room) => sentences(phrase("race.go"), goalOf(room)),
    outcome,
  },
  record: race.record,
};

/** @param {Room} room */
export const roundOf = ({ round, rounds = 0 }) => phrase("event.round", { round, rounds });

/** @param {Pick<Room, "goal">} room */
export const goalOf = ({ goal }) => phrase(goal === "fewest" ? "lobby.fewest" : "lobby.first");

/** @param {Summary} summary */
export const progressOf = ({ cleared, ranked }) => phrase("event.cleared", { n: cleared, ranked });

/** @param {number} team */
export const teamName = (team) => phrase("event.team", { team });

/** @param {number} n */
export const pointsText = (n) => phrase("event.points", { n });

/**
 * Whether any of an event's final standings has won it.
 * @param {{ place: number }[]} rows
 */
export const hasWinner = (rows) => rows.some(({ place }) => place === 1);

/** @param {Scoring | undefined} scoring */
export const whyNoWinner = (scoring) =>
  scoring === "knockout" ? phrase("event.nobodyLeft") : phrase("event.nobodyScored");

/** @param {Room} room why nobody has won it, if it is over and nobody has */
export const noWinnerNote = ({ over, leaders = [], scoring }) =>
  over && !hasWinner(leaders) ? whyNoWinner(scoring) : "";

/**
 * @param {Room} room
 * @param {Player | undefined} me
 */
function outcome({ over, leaders = [], team_standings: teams = [], results = [], round, scoring, summary }, me) {
  if (over && !hasWinner(leaders)) return { title: phrase("race.nobody"), happy: false };
  const [own, standing] = [results.find(({ id }) => id === me?.id), me?.standing];
  // A knock-out is won by whoever is left, whichever team has the most points.
  const bestTeams = scoring === "knockout" ? [] : teams.filter(({ place }) => place === 1);
  const winners = bestTeams.length
    ? bestTeams.map(({ team }) => ({ name: teamName(team) }))
    : leaders.filter(({ place }) => place === 1);
  const n = bestTeams.length || (summary?.winners ?? winners.length);
  if (over && bestTeams.some(({ team }) => team === me?.team)) return { title: phrase("event.teamWin"), happy: true };
  if (over && standing?.place === 1) {
    if (bestTeams.length > 0) return { title: phrase("event.bestRacer"), happy: true };
    return { title: n > 1 ? phrase("race.youShare") : phrase("race.youWin.race"), happy: true };
  }
  if (over) return { title: phrase("event.winners", { names: names(winners, n), n }), happy: true };
  if (standing?.out_in === round) return { title: phrase("event.out"), happy: false };
  if (scoring === "knockout" && standing?.place && !standing.out_in)
    return { title: phrase("event.through"), happy: true };
  if ((own ?? me)?.status === "cleared") return { title: phrase("result.lightsOut"), happy: true };
  return { title: phrase("event.roundOver"), happy: !own };
}

/**
 * What decides, where the points alone do not say.
 * @param {{ scoring?: Scoring, teams?: unknown }} event
 */
export const whatDecides = ({ scoring, teams }) =>
  sentences(scoring === "knockout" && phrase("event.decides.knockout"), teams && phrase("event.decides.teams"));

/**
 * What stands beside a racer's name in a knock-out, in place of their points.
 * @param {{ out_in?: number }} racer
 */
export const survivalOf = ({ out_in }) => (out_in ? phrase("event.outIn", { n: out_in }) : phrase("event.stillIn"));

/**
 * @param {Room} old
 * @param {Room} room
 */
function hostsDeeds(old, room) {
  const changed = (/** @type {"paused_at"} */ name) => Boolean(old[name]) !== Boolean(room[name]);
  const added =
    room.round === old.round && old.phase !== "lobby" ? Math.round((room.time_limit_ms - old.time_limit_ms) / 1000) : 0;
  const ended = room.ending === "host" && old.phase !== "finished";
  const [was, me] = [old.players.at(0), room.players.at(0)];
  return [
    changed("paused_at") && !ended && (room.paused_at ? phrase("event.paused") : phrase("event.resumed")),
    added > 0 && phrase("event.added", { n: added }),
    ended && phrase("event.ended"),
    was && me && was.name !== me.name && phrase("event.renamed", { name: isolate(me.name) }),
    was?.team && me?.team && was.team !== me.team && phrase("event.yourTeam", { team: teamName(me.team) }),
  ].filter((text) => typeof text === "string");
}

/** @import { Room } from "../protocol/types.js" */
/** @import { Day, Leaderboard, Match, Profile } from "../protocol/competing.js" */

import { afterAttempt } from "../challenge/play.js";
import { canBeSent, sendResult } from "../challenge/send.js";
import { fill, h } from "../lib/dom.js";
import { boardTitle, ordinal } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { isAttempt } from "../modes/race.js";
import { button, linkButton } from "../ui/controls.js";
import { canBeRaced, raceGhost } from "./ghost.js";
import { shareCard } from "./share.js";
import { onceCounted, poolName, ratingText, read, whyUnranked } from "./shared.js";

const REQUEUE_MS = 1200;

/**
 * What a finished round means beyond its room, for one of its players. The element fills itself in.
 * @param {Room} room
 * @param {string | undefined} player
 */
export function aftermath(room, player) {
  const me = room.players.find(({ id }) => id === player);
  if (!me || (room.series && !room.series.over)) return undefined;
  const panel = h("div", { class: "aftermath stack" });
  const search = `/match?search=${room.pool}`;
  if (room.abandoned) {
    setTimeout(() => location.replace(url(search)), REQUEUE_MS);
    return fill(panel, h("p", { role: "status" }, phrase("after.abandoned")));
  }
  if (room.kind === "daily") {
    return fill(
      panel,
      dailyResult(room),
      linkButton(phrase("after.table"), `/daily/${room.daily}`, { class: "primary" }),
    );
  }
  if (room.kind === "challenge") return fill(panel, afterAttempt(room));
  if (room.group) return fill(panel, linkButton(phrase("group.back"), `/g/${room.group}`, { class: "small" }));
  const { replay } = room;
  const mine = room.results?.find(({ id }) => id === player);
  const ghostly = replay && mine && canBeRaced(room) && MODES[room.mode].round.leavesGhost(mine);
  if ((!ghostly || room.shares || room.party) && room.kind !== "match") return undefined;
  return fill(
    panel,
    room.kind === "match" && linkButton(phrase("match.newOpponent"), search, { icon: "bolt" }),
    ghostly && mine.presses > 0 && !room.assisted && newBest(me.id, replay),
    room.rated && ratingChange(room, me.id),
  );
}

/**
 * The ways in which a player can put their finished round to further use.
 * @param {Room} room
 * @param {string | undefined} player
 */
export function reuses(room, player) {
  const { replay, series } = room;
  const mine = room.results?.find(({ id }) => id === player);
  if (!replay || !mine || isAttempt(room) || room.group || room.shares || mine.handicap_ms || (series && !series.over))
    return [];
  const ghostly = canBeRaced(room) && MODES[room.mode].round.leavesGhost(mine);
  return [
    ghostly && button(phrase("after.ownGhost"), () => raceGhost(replay, mine.seat), { class: "small" }),
    canBeSent(room) && button(phrase("challenge.dare"), () => sendResult(replay), { class: "small" }),
  ];
}

/**
 * Says so if the round has set a best time. Its line is there from the start, so that nothing moves when it does.
 * @param {string} player
 * @param {string} replay
 */
function newBest(player, replay) {
  const line = h("p", { class: "note good", role: "status" });
  onceCounted(async () => {
    /** @type {Profile} */
    const profile = await read(`/players/${player}`);
    return profile.recent.some((round) => round.replay === replay) ? profile : undefined;
  }).then((profile) => {
    const best = profile?.bests.find((round) => round.replay === replay);
    if (best) fill(line, phrase("after.best", { board: boardTitle(best), par: best.par }));
  });
  return line;
}

/**
 * @param {Room} room
 * @param {string} player
 */
function ratingChange(room, player) {
  const line = h("p", { class: "rating-change", role: "status" }, phrase("after.counting"));
  onceCounted(async () => {
    /** @type {Profile} */
    const { matches } = await read(`/players/${player}`);
    return matches.find(({ at }) => at === room.starts_at);
  }).then((match) => fill(line, match ? describe(match) : phrase("after.later")));
  return line;
}

/** @param {Match} match */
function describe(match) {
  if (match.unranked) return [phrase("after.noRating", { why: whyUnranked(match.unranked) })];
  const change = h(
    "span",
    { class: match.change < 0 ? "down" : "up" },
    match.change < 0 ? "−" : "+",
    Math.abs(match.change),
  );
  return [
    h("a", { href: url("/me") }, phrase("after.rating", { pool: poolName(match.pool) })),
    " ",
    h("b", {}, ratingText(match)),
    " ",
    change,
  ];
}

/** @param {Room} room */
function dailyResult(room) {
  const place = h("div");
  onceCounted(async () => {
    /** @type {Day} */
    const day = await read(`/daily/${room.daily}`);
    // An attempt that is no longer this room's was given back.
    return day.share || day.attempt?.room !== room.id ? day : undefined;
  }).then((day) => day && fill(place, day.attempt?.room === room.id && dailyPlace(day), describeAttempt(day, room)));
  return place;
}

/**
 * The attempt's place in the day's table, or why it has none.
 * @param {Day} day
 */
function dailyPlace({ date, attempt }) {
  const line = h("p", { role: "status" });
  if (!attempt?.round?.cleared) return fill(line, phrase("after.noPlace"));
  if (attempt.round.unranked) return undefined;
  onceCounted(async () => {
    /** @type {Leaderboard} */
    const { you, total } = await read(`/leaderboards/daily/${date}?limit=1`);
    return you && phrase("after.place", { place: ordinal(you.place), total });
  }).then((text) => fill(line, text));
  return line;
}

/**
 * @param {Day} day
 * @param {Room} room
 */
function describeAttempt(day, room) {
  const { attempt, share, today } = day;
  if (attempt?.room !== room.id) {
    const again = today && h("a", { href: url("/daily") }, phrase("after.again"));
    return h("p", { role: "status" }, phrase("after.void", { why: whyUnranked("void") }), " ", again);
  }
  const unranked = attempt?.round?.unranked;
  return [
    share && shareCard(day),
    unranked && h("p", { class: "muted" }, phrase("daily.unranked", { why: whyUnranked(unranked) })),
  ];
}

/** @import { Room } from "../game/types.js" */
/** @import { Day, Match, Profile } from "./types.js" */

import { fill, h } from "../lib/dom.js";
import { MODES } from "../modes/modes.js";
import { button, linkButton } from "../ui/controls.js";
import { canBeRaced, copyChallenge, raceGhost } from "./ghost.js";
import { shareCard } from "./share.js";
import { onceCounted, poolName, ratingText, read, UNRANKED } from "./shared.js";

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
    setTimeout(() => location.replace(search), REQUEUE_MS);
    return fill(panel, h("p", { role: "status" }, "The match did not start. Looking for another opponent…"));
  }
  if (room.kind === "daily") {
    return fill(
      panel,
      dailyResult(room),
      linkButton("See the day's table", `/daily/${room.daily}`, { class: "primary" }),
    );
  }
  const { replay } = room;
  const ghostly = replay && canBeRaced(room) && MODES[room.mode].round.leavesGhost(me);
  if (!ghostly && room.kind !== "match") return undefined;
  const ghosts = ghostly && [
    button("Race your ghost", () => raceGhost(replay, me.seat), { class: "small" }),
    button("Beat my time", () => copyChallenge(replay, me.seat), { class: "small", title: "Copy a link for a friend" }),
  ];
  return fill(
    panel,
    room.kind === "match" && linkButton("New opponent", search, { icon: "bolt" }),
    room.rated && ratingChange(room, me.id),
    ghosts ? h("div", { class: "row" }, ghosts) : undefined,
  );
}

/**
 * @param {Room} room
 * @param {string} player
 */
function ratingChange(room, player) {
  const line = h("p", { class: "rating-change", role: "status" }, "Counting the result…");
  onceCounted(async () => {
    /** @type {Profile} */
    const { matches } = await read(`/players/${player}`);
    return matches.find(({ at }) => at === room.starts_at);
  }).then((match) => fill(line, match ? describe(match) : "Your page will show the new rating once it is counted."));
  return line;
}

/** @param {Match} match */
function describe(match) {
  if (match.unranked) return [`No rating moved: ${UNRANKED[match.unranked]}.`];
  const change = h(
    "span",
    { class: match.change < 0 ? "down" : "up" },
    match.change < 0 ? "−" : "+",
    Math.abs(match.change),
  );
  return [h("a", { href: "/me" }, `${poolName(match.pool)} rating`), " ", h("b", {}, ratingText(match)), " ", change];
}

/** @param {Room} room */
function dailyResult(room) {
  const place = h("div");
  onceCounted(async () => {
    /** @type {Day} */
    const day = await read(`/daily/${room.daily}`);
    // An attempt that is no longer this room's was given back.
    return day.share || day.attempt?.room !== room.id ? day : undefined;
  }).then((day) => day && fill(place, describeAttempt(day, room)));
  return place;
}

/**
 * @param {Day} day
 * @param {Room} room
 */
function describeAttempt({ attempt, share, today }, room) {
  if (attempt?.room !== room.id) {
    const again = today && ["You can ", h("a", { href: "/daily" }, "play today's board again"), "."];
    return h("p", { role: "status" }, `This attempt does not count: ${UNRANKED.void}. `, again);
  }
  const unranked = attempt?.round?.unranked;
  return [
    share && shareCard(share),
    unranked && h("p", { class: "muted" }, `Not on the table: ${UNRANKED[unranked]}.`),
  ];
}

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Message, Player, Room } from "../protocol/types.js" */
import { isolate, names, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { newsOfHouseRules } from "./house-rules.js";
import { wantingRematch, whyCutShort } from "./series.js";

/** @typedef {{ text: string, shown?: boolean, urgent?: boolean }} News spoken always; if shown, also on the screen; if urgent, in a hidden tab's title */
/** @typedef {{ room: Room, presses: number }} Before the room before a message, and all presses on its shared board */

/** @param {Room} room */
export const settingsOf = (room) =>
  [
    room.mode,
    room.rule,
    room.district,
    room.width,
    room.height,
    room.target_par,
    room.goal,
    room.best_of,
    room.time_limit_ms,
    room.seats,
    room.hints,
    room.hide_boards,
  ].join();

/**
 * What other people have done, as far as one message shows it.
 * @param {Before} before
 * @param {Message} message
 * @param {Mirror} mirror
 * @returns {News[]}
 */
export function newsOf(before, message, mirror) {
  const { room, me } = mirror;
  const earlier = new Map(before.room.players.map((player) => [player.id, player]));
  const told = mirror.crowded ? room.players.filter((player) => player === me) : room.players;
  const deeds =
    me?.id === before.room.host
      ? []
      : [
          ...newsOfHouseRules(before.room, room),
          ...hostsDeeds(before, message, mirror),
          ...told.flatMap((player) => hostsDeedsTo(earlier.get(player.id), player, player === me)),
        ];
  const host = room.host !== before.room.host && room.players.find(({ id }) => id === room.host);
  if (host) deeds.push(host === me ? phrase("news.youHost") : phrase("news.host", { name: isolate(host.name) }));
  // Before the host has arrived there is nothing to stand in for.
  if (me?.deputy && !earlier.get(me.id)?.deputy && earlier.has(room.host))
    deeds.push(me.moderator ? phrase("news.youDeputy") : phrase("news.youStandIn"));
  const cutShort = room.phase === before.room.phase && !before.room.series?.left && whyCutShort(room, me?.id);
  const rivals = told.filter((player) => player !== me);
  return [
    ...deeds.map((text) => ({ text, shown: true })),
    ...(cutShort ? [{ text: sentences(cutShort, mirror.roundRules.outcome(room, me).title), urgent: true }] : []),
    ...rivals.flatMap((player) => newsOfRival(earlier.get(player.id), player, mirror) ?? []),
  ];
}

/**
 * @param {Before} before
 * @param {Message} message
 * @param {Mirror} mirror
 */
function hostsDeeds({ room: old, presses }, message, mirror) {
  const { room } = mirror;
  if (mirror.roundRules.hostsDeeds) return mirror.roundRules.hostsDeeds(old, room);
  const deeds = [];
  if (!room.kind && Boolean(room.locked) !== Boolean(old.locked))
    deeds.push(room.locked ? phrase("news.locked") : phrase("news.unlocked"));
  if (room.phase === "editing") {
    if (old.phase !== "editing") deeds.push(phrase("news.editor"));
  } else if (settingsOf(room) !== settingsOf(old)) deeds.push(phrase("result.changed"));
  else if (mirror.shared && room.phase === "playing" && old.phase === "playing") {
    if (room.round !== old.round) deeds.push(phrase("news.restarted"));
    else if (message.t === "state" && mirror.totalPresses < presses) {
      const undone = old.players.filter(
        ({ id, presses }) => presses > 0 && room.players.some((player) => player.id === id && player.presses === 0),
      );
      deeds.push(undone.length > 0 ? phrase("news.reverted", { names: names(undone) }) : phrase("news.revertedGone"));
    }
  }
  const removed = message.t === "left" && message.removed && old.players.find(({ seat }) => seat === message.seat);
  if (removed && !mirror.crowded) deeds.push(phrase("news.removed", { name: isolate(removed.name) }));
  return deeds;
}

/**
 * @param {Player | undefined} old
 * @param {Player} player
 * @param {boolean} mine
 */
function hostsDeedsTo(old, player, mine) {
  const values = { name: isolate(player.name) };
  if (!old) return player.bot ? [phrase("news.bot", values)] : [];
  if (player.moderator && !old.moderator)
    return [mine ? phrase("news.youModerator") : phrase("news.moderator", values)];
  if (mine && old.moderator && !player.moderator) return [phrase("news.youDismissed")];
  if (Boolean(old.muted) === Boolean(player.muted)) return [];
  if (mine) return [player.muted ? phrase("news.youMuted") : phrase("news.youUnmuted")];
  return player.muted ? [phrase("news.muted", values)] : [];
}

/**
 * @param {Player | undefined} old
 * @param {Player} player
 * @param {Mirror} mirror
 * @returns {News | undefined}
 */
function newsOfRival(old, player, { room, result, shared }) {
  const values = { name: isolate(player.name) };
  if (player.online && !old?.online) return { text: phrase("news.here", values), urgent: room.phase === "lobby" };
  if (player.status && !old?.status && room.phase === "playing") {
    return { text: player.status === "cleared" ? phrase("news.cleared", values) : phrase("news.gaveUp", values) };
  }
  if (player.racing && !player.online && old?.online) return { text: phrase("news.offline", values) };
  if (!player.ready || old?.ready || player.bot || shared) return undefined;
  const rematch = result && wantingRematch(room).includes(player);
  return {
    text: rematch ? phrase("result.wish", { names: values.name, n: 1 }) : phrase("news.ready", values),
    urgent: true,
  };
}

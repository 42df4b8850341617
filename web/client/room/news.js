/** @import { Mirror } from "../game/mirror.js" */
/** @import { Message, Player, Room } from "../protocol/types.js" */
import { isolate, names, sentences } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { newsOfHouseRules } from "./house-rules.js";
import { wantingRematch, whyCutShort } from "./series.js";

/** @typedef {{ text: string, shown?: boolean, urgent?: boolean }} News spoken always; if shown, also on the screen; if urgent, in a hidden tab's title */
/** @typedef {{ room: Room, presses: number }} Before the room before a message, and all presses on its shared board */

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
  const actor = "by" in message && message.by ? message.by : before.room.host;
  const doer = earlier.get(actor);
  const by = doer && actor !== before.room.host ? isolate(doer.name) : phrase("news.theHost");
  const deeds =
    me?.id === actor
      ? []
      : [
          ...newsOfHouseRules(before.room, room),
          ...deedsOf(by, before, message, mirror),
          ...told.flatMap((player) => deedsTo(by, earlier.get(player.id), player, player === me)),
        ];
  deeds.push(...newsOfShares(before.room, mirror));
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
 * @param {string} by the host, or a moderator's name
 * @param {Before} before
 * @param {Message} message
 * @param {Mirror} mirror
 */
function deedsOf(by, { room: old, presses }, message, mirror) {
  const { room } = mirror;
  if (mirror.roundRules.hostsDeeds) return mirror.roundRules.hostsDeeds(old, room);
  const deeds = [];
  if (!room.kind && Boolean(room.locked) !== Boolean(old.locked))
    deeds.push(room.locked ? phrase("news.locked", { by }) : phrase("news.unlocked", { by }));
  if (room.phase === "editing") {
    if (old.phase !== "editing") deeds.push(phrase("news.editor"));
  } else if (room.game !== old.game) deeds.push(phrase("news.changed", { by }));
  else if (mirror.shared && room.phase === "playing" && old.phase === "playing") {
    // Under shares, a board is also dealt anew for someone who has come.
    if (room.round !== old.round)
      deeds.push(...(room.shares && !("by" in message) ? [] : [phrase("news.restarted", { by })]));
    else if (message.t === "state" && mirror.totalPresses < presses) {
      const undone = old.players.filter(({ id, presses }) =>
        room.players.some((player) => player.id === id && player.presses < presses),
      );
      deeds.push(
        undone.length > 0 ? phrase("news.reverted", { by, names: names(undone) }) : phrase("news.revertedGone", { by }),
      );
    }
  }
  const removed = message.t === "left" && message.removed && old.players.find(({ seat }) => seat === message.seat);
  if (removed && !mirror.crowded) deeds.push(phrase("news.removed", { by, name: isolate(removed.name) }));
  return deeds;
}

/**
 * @param {string} by
 * @param {Player | undefined} old
 * @param {Player} player
 * @param {boolean} mine
 */
function deedsTo(by, old, player, mine) {
  const values = { by, name: isolate(player.name) };
  if (!old) return player.bot ? [phrase("news.bot", values)] : [];
  if (player.moderator && !old.moderator)
    return [mine ? phrase("news.youModerator") : phrase("news.moderator", values)];
  if (mine && old.moderator && !player.moderator) return [phrase("news.youDismissed")];
  if (Boolean(old.muted) === Boolean(player.muted)) return [];
  if (mine) return [player.muted ? phrase("news.youMuted", { by }) : phrase("news.youUnmuted", { by })];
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

/**
 * Whose share has been handed on or back in the middle of a board.
 * @param {Room} old
 * @param {Mirror} mirror
 */
function newsOfShares(old, { room, me }) {
  if (!room.shares || room.round !== old.round || !room.starts_at || !room.owners || !old.owners) return [];
  const [had, has] = [old.owners, room.owners];
  return room.players.flatMap(({ seat, name }) => {
    if (had.includes(seat) === has.includes(seat) || seat === me?.seat) return [];
    return has.includes(seat)
      ? phrase("shares.taken", { name: isolate(name) })
      : phrase("shares.handedOn", { name: isolate(name) });
  });
}

/** @import { Session } from "../game/session.js" */
/** @import { Table } from "./table.js" */
import { isolate } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { confirmed, openActions } from "./actions.js";
import { isMuted, setMuted } from "./mutes.js";

/**
 * Offers what can be done about one player, or about a spectator who has spoken.
 * @param {Session} session
 * @param {Table} table
 * @param {{ id: string, name: string }} person
 */
export function openPerson(session, table, { id, name }) {
  const { mirror } = session;
  if (!mirror) return;
  const seated = mirror.room.players.find((player) => player.id === id);
  const other = id !== currentGuest()?.id;
  const speaks = other && !seated?.bot;
  const mayMute = mirror.isHost && speaks;
  const mayRemove = mirror.isHost && other && seated !== undefined;
  const mayRevert = mayRemove && mirror.roundRules.offers.includes("revert") && mirror.room.phase === "playing";
  if (seated?.bot && !mayRemove) return;
  const point = seated && table.board.view.zoomable ? table.presence.find(seated.seat) : undefined;

  const who = isolate(name);
  const gone = seated?.bot ? "Its seat becomes free." : "They cannot come back to this room.";
  const undone = "All that they pressed this round is undone.";
  /** @param {boolean} on */
  const mute = (on) => () => session.request({ t: "mute", player: id, on });
  /** @param {boolean} revert */
  const remove = (revert) =>
    confirmed(
      session,
      { t: "kick", player: id, revert },
      `Remove ${who}?`,
      revert ? `${gone} ${undone}` : gone,
      "Remove",
    );
  const takeBack = confirmed(session, { t: "revert", player: id }, `Take back ${who}'s presses?`, undone, "Take back");
  openActions(who, [
    point && ["pin", "Show on the board", () => table.board.moveView((view) => view.centreOn(point))],
    !seated?.bot && ["person", "Open their page in a new tab", () => open(`/p/${encodeURIComponent(id)}`)],
    speaks && ["muted", isMuted(id) ? "Unmute for me" : "Mute for me", () => setMuted(id, !isMuted(id))],
    mayMute && !seated?.muted && ["muted", "Mute for everyone", mute(true)],
    mayMute && (seated?.muted || !seated) && ["sound", "Unmute for everyone", mute(false)],
    mayRevert && ["undo", "Take back their presses", takeBack],
    mayRemove && ["leave", "Remove", remove(false)],
    mayRevert && ["leave", "Remove with their presses", remove(true)],
  ]);
}

/** @import { Session } from "../game/session.js" */
/** @import { Table } from "./table.js" */
import { isolate } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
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
  const gone = seated?.bot ? phrase("person.botGone") : phrase("person.gone");
  const undone = phrase("person.undone");
  /** @param {boolean} on */
  const mute = (on) => () => session.request({ t: "mute", player: id, on });
  /** @param {boolean} revert */
  const remove = (revert) =>
    confirmed(
      session,
      { t: "kick", player: id, revert },
      phrase("person.remove.ask", { name: who }),
      revert ? `${gone} ${undone}` : gone,
      phrase("person.remove"),
    );
  const takeBack = confirmed(
    session,
    { t: "revert", player: id },
    phrase("person.revert.ask", { name: who }),
    undone,
    phrase("person.revert.verb"),
  );
  openActions(who, [
    point && ["pin", phrase("person.show"), () => table.board.moveView((view) => view.centreOn(point))],
    !seated?.bot && ["person", phrase("person.page"), () => open(url(`/p/${encodeURIComponent(id)}`))],
    speaks && [
      "muted",
      isMuted(id) ? phrase("person.unmuteMine") : phrase("person.muteMine"),
      () => setMuted(id, !isMuted(id)),
    ],
    mayMute && !seated?.muted && ["muted", phrase("person.mute"), mute(true)],
    mayMute && (seated?.muted || !seated) && ["sound", phrase("person.unmute"), mute(false)],
    mayRevert && ["undo", phrase("person.revert"), takeBack],
    mayRemove && ["leave", phrase("person.remove"), remove(false)],
    mayRevert && ["leave", phrase("person.removeAll"), remove(true)],
  ]);
}

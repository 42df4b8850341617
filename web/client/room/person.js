/** @import { Line } from "../protocol/types.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Playfield } from "./playfield.js" */
import { isolate } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { report } from "../ui/report.js";
import { confirmed, openActions } from "./actions.js";
import { isMuted, setMuted } from "./mutes.js";
import { readOutsiders } from "./outsiders.js";

/**
 * Offers what can be done about one player, or about a spectator who has spoken.
 * @param {Session} session
 * @param {Playfield} playfield
 * @param {{ id: string, name: string, line?: Line }} person with the line by which they were chosen
 */
export async function openPerson(session, playfield, { id, name, line }) {
  const { mirror } = session;
  if (!mirror) return;
  const seated = mirror.room.players.find((player) => player.id === id);
  const other = id !== currentGuest()?.id;
  const speaks = other && !seated?.bot;
  const outranks = mirror.isHost || (mirror.moderates && id !== mirror.room.host && !seated?.moderator);
  const mayMute = outranks && speaks;
  const mayDelete = other ? outranks : mirror.moderates;
  const mayRemove = outranks && other;
  const mayAppoint = mirror.isHost && speaks && seated && !mirror.room.rounds;
  const mayRevert =
    mayRemove && seated && mirror.roundRules.offers.includes("revert") && mirror.room.phase === "playing";
  if (seated?.bot && !mayRemove) return;
  // Only those with a seat are shown as muted.
  const muted = seated ? seated.muted : mayMute && (await readOutsiders(session)).muted.includes(id);
  const point = seated && playfield.board.view.zoomable ? playfield.presence.find(seated.seat) : undefined;

  const who = isolate(name);
  const gone = seated?.bot ? phrase("person.botGone") : `${phrase("person.gone")} ${phrase("person.linesGo")}`;
  const undone = mirror.room.district ? phrase("person.undoneInCity") : phrase("person.undone");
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
    line !== undefined &&
      mayDelete && ["close", phrase("person.deleteLine"), () => session.request({ t: "delete_line", line: line.id })],
    point && ["pin", phrase("person.show"), () => playfield.board.moveView((view) => view.centreOn(point))],
    !seated?.bot && ["person", phrase("person.page"), () => open(url(`/p/${encodeURIComponent(id)}`))],
    speaks && [
      "muted",
      isMuted(id) ? phrase("person.unmuteMine") : phrase("person.muteMine"),
      () => setMuted(id, !isMuted(id)),
    ],
    speaks && line !== undefined && ["flag", phrase("report.line"), () => report(id, session.id, line)],
    speaks && ["flag", phrase("report.name"), () => report(id, session.id)],
    mayAppoint && [
      "crown",
      seated.moderator ? phrase("person.dismiss") : phrase("person.appoint"),
      () => session.request({ t: "appoint", player: id, on: !seated.moderator }),
    ],
    mayMute && !muted && ["muted", phrase("person.mute"), mute(true)],
    mayMute && muted && ["sound", phrase("person.unmute"), mute(false)],
    mayRevert && ["undo", phrase("person.revert"), takeBack],
    mayRemove && ["leave", phrase("person.remove"), remove(false)],
    mayRevert && ["leave", phrase("person.removeAll"), remove(true)],
  ]);
}

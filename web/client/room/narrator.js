/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Before } from "./news.js" */
/** @import { Press } from "../protocol/types.js" */
import { cellName, isolate, lightsOn, ordinal, presses, sentences } from "../lib/format.js";
import { throttle } from "../lib/render.js";
import { play } from "../lib/sound.js";
import { alertInTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { pointsText } from "../modes/event.js";
import { announce, toast, withdrawNotices } from "../ui/notices.js";
import { newsOf } from "./news.js";
import { outageNote } from "./outage.js";
import { narrateRace } from "./standings.js";

/** Others' presses are summed up this often, so that speech does not fall behind. */
const SUMMARY_MS = 3000;

/**
 * Tells the game to a screen reader, sounds its turning points, and shows what the host has done.
 * @param {Session} session
 */
export function narrate(session) {
  let turn = "";
  /** @type {Before | undefined} */
  let before;
  /** @type {Press | undefined} */
  let latest;
  let unheard = 0;
  let toldOutageMs = 0;

  const summarise = throttle(SUMMARY_MS, () => {
    const { mirror } = session;
    if (!mirror || !latest || unheard === 0) return;
    const [seat, x, y] = latest;
    const name = isolate(mirror.players.get(seat)?.name ?? phrase("replay.someone"));
    const values = { name, cell: cellName({ x, y }), lights: lightsOn(mirror.boardOf(seat)?.litCount() ?? 0) };
    announce(
      sentences(
        unheard > 1 && phrase("speech.several", { presses: presses(unheard) }),
        seat === mirror.you?.seat ? phrase("speech.youPressed", values) : phrase("speech.pressed", values),
        mirror.shared ? `${values.lights}.` : phrase("speech.thatBoard", values),
      ),
    );
    unheard = 0;
  });

  session.on("message", (message) => {
    const { mirror } = session;
    if (!mirror) return;
    const { room, you } = mirror;
    if (message.t === "renamed") {
      // Only the notices know the old names by now, so those stay that have one of the new.
      const names = Object.values(message.names).map(isolate);
      withdrawNotices((text) => !names.some((name) => text.includes(name)));
    }
    if (message.t === "delta") {
      // A racer hears only of their own board.
      const followsOthers = mirror.shared || !mirror.inPlay;
      const heard = (message.presses ?? []).filter(([seat, , , link]) =>
        seat === you?.seat ? link !== you.link : followsOthers,
      );
      unheard += heard.length;
      latest = heard.at(-1) ?? latest;
      if (heard.length) summarise();
      if (before && mirror.shared) before.presses = mirror.totalPresses;
    }
    if (!["welcome", "state", "player", "left"].includes(message.t)) return;
    const now = `${room.round} ${room.phase} ${room.phase === "playing" && mirror.me?.waits}`;
    if (now !== turn) {
      tellPhase(mirror, turn !== "");
      unheard = 0;
    }
    turn = now;

    // An outage that is still going on has its own notice.
    if (!room.stopped_at) {
      if (before && room.phase !== "finished" && (room.outage_ms ?? 0) > toldOutageMs) toast(outageNote(room));
      toldOutageMs = room.outage_ms ?? 0;
    }
    // After a gap in the connection, the difference would not show who did what.
    for (const { text, shown, urgent } of before && message.t !== "welcome" ? newsOf(before, message, mirror) : []) {
      (shown ? toast : announce)(text);
      if (!urgent) continue;
      play("notice");
      alertInTitle(text);
    }
    before = { room: { ...room }, presses: mirror.totalPresses };
  });
  narrateRace(session);
}

/**
 * @param {Mirror} mirror
 * @param {boolean} witnessed whether the phase began just now, rather than before the page came
 */
function tellPhase(mirror, witnessed) {
  const { room } = mirror;
  if (room.phase === "countdown") {
    const text = phrase("speech.countdown");
    announce(text);
    alertInTitle(text);
    if (document.hidden) play("notice");
  } else if (room.phase === "editing") announce(phrase("speech.editor"));
  else if (mirror.me?.waits)
    announce(phrase("party.youStartIn", { n: Math.round((mirror.me.handicap_ms ?? 0) / 1000) }));
  else if (room.phase === "playing") {
    const lit = mirror.boardOf(mirror.you?.seat ?? -1)?.litCount();
    const call = mirror.roundRules.startCall(room);
    announce(sentences(call, lit && `${lightsOn(lit)}.`));
    if (witnessed || mirror.me?.racing) alertInTitle(call);
    if (witnessed) play("go");
  } else if (room.phase === "finished") {
    const { title, happy } = mirror.roundRules.outcome(room, mirror.me);
    announce(sentences(title, ownScore(mirror)));
    if (witnessed) alertInTitle(title);
    if (witnessed) play(happy ? "win" : "lose");
  }
}

/** @param {Mirror} mirror in a finished round */
function ownScore({ room, me }) {
  const own = room.results?.find(({ id, bot }) => id === me?.id && !bot);
  const scored = room.rounds || room.party;
  const contested = scored || (room.results?.length ?? 0) > 2;
  const standing = me?.standing ?? room.series?.points?.find(({ id }) => id === me?.id);
  return sentences(
    contested && own?.place && own.presses > 0 && phrase("speech.place", { place: ordinal(own.place) }),
    scored && own?.place && phrase("speech.points", { points: pointsText(own.points ?? 0) }),
    standing && phrase("speech.overall", { place: ordinal(standing.place), points: pointsText(standing.points) }),
  );
}

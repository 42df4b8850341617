/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Press } from "../game/types.js" */
import { cellName, count, isolate, presses } from "../lib/format.js";
import { throttle } from "../lib/render.js";
import { play } from "../lib/sound.js";
import { announce } from "../ui/notices.js";

/** Others' presses are summed up this often, so that speech does not fall behind. */
const SUMMARY_MS = 3000;

/**
 * Tells the game to a screen reader, and sounds its turning points.
 * @param {Session} session
 */
export function narrate(session) {
  let turn = "";
  /** @type {Set<string> | undefined} */
  let present;
  /** @type {Press | undefined} */
  let latest;
  let unheard = 0;

  const summarise = throttle(SUMMARY_MS, () => {
    const { mirror } = session;
    if (!mirror || !latest || unheard === 0) return;
    const [seat, x, y] = latest;
    const name = seat === mirror.you?.seat ? "You" : isolate(mirror.players.get(seat)?.name ?? "Someone");
    const lit = count(mirror.boardOf(seat)?.litCount() ?? 0, "light");
    const earlier = unheard > 1 ? `${presses(unheard)}. Last, ` : "";
    announce(`${earlier}${name} pressed ${cellName({ x, y })}. ${lit} on${mirror.shared ? "" : " that board"}.`);
    unheard = 0;
  });

  session.on("message", (message) => {
    const { mirror } = session;
    if (!mirror) return;
    const { room, you } = mirror;
    if (message.t === "delta") {
      // A racer hears only of their own board.
      const followsOthers = mirror.shared || !mirror.inPlay;
      const heard = (message.presses ?? []).filter(([seat, , , link]) =>
        seat === you?.seat ? link !== you.link : followsOthers,
      );
      unheard += heard.length;
      latest = heard.at(-1) ?? latest;
      if (heard.length) summarise();
    }
    if (!["welcome", "state", "player", "left"].includes(message.t)) return;
    const now = `${room.round} ${room.phase}`;
    if (now !== turn) {
      tellPhase(mirror, turn !== "");
      unheard = 0;
    }
    turn = now;

    const online = mirror.crowded ? undefined : room.players.filter((player) => player.online);
    for (const { id, name } of online ?? []) {
      if (!present || present.has(id) || id === mirror.me?.id) continue;
      announce(`${isolate(name)} is here.`);
      play("notice");
    }
    present = online && new Set(online.map(({ id }) => id));
  });
}

/**
 * @param {Mirror} mirror
 * @param {boolean} witnessed whether the phase began just now, rather than before the page came
 */
function tellPhase(mirror, witnessed) {
  const { room } = mirror;
  if (room.phase === "countdown") {
    announce("The race is about to start.");
    if (witnessed && document.hidden) play("notice");
  } else if (room.phase === "editing") announce("The editor is open.");
  else if (room.phase === "playing") {
    const lit = mirror.boardOf(mirror.you?.seat ?? -1)?.litCount();
    announce(`${mirror.roundRules.startCall(room)} ${lit ? `${count(lit, "light")} on.` : ""}`);
    if (witnessed) play("go");
  } else if (room.phase === "finished") {
    const { title, happy } = mirror.roundRules.outcome(mirror);
    announce(title);
    if (witnessed) play(happy ? "win" : "lose");
  }
}

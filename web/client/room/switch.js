/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
import { phrase } from "../lib/words.js";
import { GAME_ICONS, GAMES } from "../rules/games.js";
import { confirm } from "../ui/dialog.js";
import { openActions } from "./actions.js";

/**
 * Lets the host take the whole room to another game.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openSwitch(session, mirror) {
  const seated = mirror.room.players.length;
  const racing = !mirror.betweenRounds && !mirror.shared && phrase("menu.finishFirst");

  /** Asks before anything is lost, and says whether the settings may change now. */
  async function clearTheWay() {
    const { series, drawn, phase, round } = mirror.room;
    const underWay =
      !mirror.betweenRounds || drawn || phase === "editing" || (series && series.played > 0 && !series.over);
    if (underWay && !(await confirm(phrase("switch.ask"), phrase("switch.cost"), phrase("switch.verb")))) return false;
    if (!mirror.betweenRounds) await session.request({ t: "restart", round });
    return true;
  }

  /** @param {keyof typeof GAMES} name */
  const play = (name) => async () => {
    const game = GAMES[name];
    const seats =
      game.mode === "coop" && game.shares === "none" ? Math.max(game.seats, seated, mirror.room.seats) : game.seats;
    const settings = "playlist" in game ? game : { ...game, par: 0, wiring: [] };
    if (await clearTheWay()) await session.request({ t: "configure", settings: { ...settings, seats } });
  };
  /** @param {keyof typeof GAMES} name */
  const tooMany = (name) =>
    seated > GAMES[name].seats &&
    name !== "together" &&
    name !== "city" &&
    phrase("switch.tooMany", { n: GAMES[name].seats });

  const names = /** @type {(keyof typeof GAMES)[]} */ (Object.keys(GAMES));
  openActions(
    phrase("switch.title"),
    names.map((name) => [GAME_ICONS[name], phrase(`way.${name}`), play(name), racing || tooMany(name)]),
  );
}

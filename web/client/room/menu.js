/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Level } from "../protocol/types.js" */

import { read } from "../compete/shared.js";
import { Grid } from "../game/grid.js";
import { puzzlePath } from "../game/puzzle-link.js";
import { sentences } from "../lib/format.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { isAttempt } from "../modes/race.js";
import { openHelp } from "../rules/help.js";
import { copyLink } from "../ui/controls.js";
import { confirmed, openActions } from "./actions.js";
import { openSettings } from "./change.js";
import { openHouseRules } from "./house-rules.js";
import { openInvite, syncAddress } from "./invite.js";
import { leave } from "./leave.js";
import { openGone } from "./outsiders.js";

/** @type {Level[]} */
const BOTS = ["beginner", "easy", "medium", "hard", "perfect"];

/**
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openMenu(session, mirror) {
  const { room, me, isHost, leads, moderates } = mirror;
  const { round } = room;
  const { hideLinks } = load();
  const restartable = leads && mirror.roundRules.offers.includes("restart") && room.phase === "playing";
  const racing = mirror.roundRules.offers.includes("resign") && mirror.inPlay;
  const lost = phrase("menu.restart.cost");
  const restart = confirmed(
    session,
    { t: "restart", round },
    phrase("menu.restart.ask"),
    lost,
    phrase("menu.restart.verb"),
  );
  const deal = confirmed(
    session,
    { t: "restart", round, fresh: true },
    phrase("menu.deal.ask"),
    sentences(lost, room.streak && phrase("shares.hint.cost")),
    phrase("menu.deal.verb"),
  );
  const resign = confirmed(
    session,
    { t: "resign", round },
    phrase("menu.resign.ask"),
    costOfResigning(mirror),
    phrase("menu.resign"),
  );
  const toggleLock = () => session.request({ t: "lock", on: !room.locked });
  const toggleLinks = () => {
    save({ hideLinks: !hideLinks });
    syncAddress(session);
  };
  const copyBoard = boardLinkCopier(session, mirror);
  openActions(phrase("menu.title"), [
    ["help", phrase("help.title"), () => openHelp(room.rule)],
    restartable && !mirror.alone && ["restart", phrase("menu.restart"), restart],
    restartable && ["play", phrase("menu.deal"), deal],
    leads && [
      "settings",
      phrase("menu.change"),
      () => openSettings(session, mirror),
      !mirror.betweenRounds && (restartable ? phrase("menu.restartFirst") : phrase("menu.finishFirst")),
    ],
    isHost &&
      !room.shares &&
      room.players.length < room.seats && ["bot", phrase("menu.addBot"), () => openBots(session)],
    moderates && room.seats > 1 && ["people", phrase("rules.title"), () => openHouseRules(session, mirror)],
    moderates && room.seats > 1 && !room.rounds && ["leave", phrase("gone.title"), () => openGone(session)],
    moderates && !mirror.alone && ["lock", room.locked ? phrase("menu.unlock") : phrase("menu.lock"), toggleLock],
    mirror.alone && ["eye", phrase("menu.share"), () => openInvite(session)],
    copyBoard && ["link", phrase("menu.boardLink"), copyBoard],
    ["eye", hideLinks ? phrase("menu.showLinks") : phrase("menu.hideLinks"), toggleLinks],
    racing && ["flag", phrase("menu.resign"), resign],
    me && ["leave", phrase("menu.leave"), () => leave(session, mirror)],
  ]);
}

/**
 * An action that copies the link of the board as the round began, if this viewer may have it. A link leads to hints, so
 * a race's must wait for its end.
 * @param {Session} session
 * @param {Mirror} mirror
 */
function boardLinkCopier(session, { room, board, shared }) {
  const secret = isAttempt(room) || ((!shared || room.in_sight) && room.phase === "playing");
  if (!board || room.district || secret || (room.phase === "editing" && !board.cells.includes(1))) return undefined;
  /** @param {Grid} start */
  const copyIt = (start) => copyLink(puzzlePath(room, start));
  if (!shared || room.phase === "editing") return () => copyIt(board);
  // It is asked for now, since Safari copies only within the tap.
  const ask = async () =>
    Grid.fromRows(/** @type {{ board: string[] }} */ (await read(`/rooms/${session.id}/board`)).board);
  /** @type {Grid | undefined} */
  let start;
  ask().then((grid) => {
    start = grid;
  }, console.warn);
  return async () => copyIt(start ?? (await ask()));
}

/** @param {Mirror} mirror */
function costOfResigning({ room, me }) {
  if (room.challenge) return phrase(room.practice ? "homework.again" : "challenge.spent");
  if (room.daily && isAttempt(room)) return phrase("menu.dailySpent");
  return room.scoring === "knockout" && !me?.unranked ? phrase("event.resign.knockout") : phrase("menu.resign.cost");
}

/** @param {Session} session */
export function openBots(session) {
  openActions(
    phrase("menu.addBot"),
    BOTS.map((level) => ["bot", phrase(`menu.bot.${level}`), () => session.request({ t: "add_bot", level })]),
  );
}

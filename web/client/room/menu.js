/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Level } from "../game/types.js" */

import { load, save } from "../lib/storage.js";
import { MODES } from "../modes/modes.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { openHelp } from "../ui/help.js";
import { settingsFields } from "../ui/settings.js";
import { confirmed, copyBoardLink, drawBoard, openActions } from "./actions.js";
import { syncAddress } from "./invite.js";

/** @type {[Level, string][]} */
const BOTS = [
  ["easy", "Easy: slow, and slips"],
  ["medium", "Medium: steady"],
  ["hard", "Hard: quick and sure"],
  ["perfect", "Perfect: a shortest solution"],
];

/**
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openMenu(session, mirror) {
  const { room, me, isHost, board } = mirror;
  const { round } = room;
  const { hideLinks } = load();
  const restartable = isHost && mirror.roundRules.offers.includes("restart") && room.phase === "playing";
  const racing = mirror.roundRules.offers.includes("resign") && mirror.inPlay;
  const lost = "Every press of this round is lost, for everyone.";
  const restart = confirmed(session, { t: "restart", round }, "Restart this board?", lost, "Restart");
  const deal = confirmed(session, { t: "restart", round, fresh: true }, "Deal a new board?", lost, "Deal");
  const resign = confirmed(
    session,
    { t: "resign", round },
    "Resign?",
    "You lose this round, but keep your seat.",
    "Resign",
  );
  const cost = `You give up your seat${racing ? ", and lose this round" : ""}.`;
  const leave = confirmed(session, { t: "leave" }, "Leave the room?", cost, "Leave");
  const toggleLock = () => session.request({ t: "lock", on: !room.locked });
  const toggleLinks = () => {
    save({ hideLinks: !hideLinks });
    syncAddress(session);
  };
  const shareable = board?.cells.includes(1) && room.kind !== "daily";
  openActions("Room", [
    ["help", "How to play", () => openHelp(room.rule)],
    restartable && ["restart", "Restart this board", restart],
    restartable && ["play", "Deal a new board", deal],
    isHost && mirror.betweenRounds && ["settings", "Change the game", () => openSettings(session, mirror)],
    isHost && room.players.length < room.seats && ["bot", "Add a bot", () => openBots(session)],
    isHost && ["lock", room.locked ? "Unlock the room" : "Lock the room", toggleLock],
    shareable && ["link", "Copy a link to this board", () => copyBoardLink(mirror)],
    ["eye", hideLinks ? "Show links again" : "Keep links off the screen", toggleLinks],
    racing && ["flag", "Resign", resign],
    me && ["leave", "Leave the room", leave],
  ]);
}

/** @param {Session} session */
export function openBots(session) {
  openActions(
    "Add a bot",
    BOTS.map(([level, about]) => ["bot", about, () => session.request({ t: "add_bot", level })]),
  );
}

/**
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openSettings(session, mirror) {
  const { room } = mirror;
  const editing = room.phase === "editing";
  const { setup } = MODES[room.mode];
  const way = (room.seats === 1 && setup.soloWay) || setup.way;
  const { element, read } = settingsFields(editing ? "editor" : way, { ...room, par: room.target_par });
  formDialog("Change the game", [element], "Apply", async () => {
    const settings = read();
    const drawing = editing && mirror.board?.cells.includes(1) ? mirror.board : undefined;
    const kept = settings.edit && drawing?.width === settings.width && drawing?.height === settings.height;
    if (drawing && !kept && !(await confirm("Discard the drawing?", "These settings need another board.", "Discard"))) {
      return;
    }
    await session.request({ t: "configure", settings: { ...settings, par: settings.par ?? 0 } });
    if (drawing && kept) await drawBoard(session, drawing);
  });
}

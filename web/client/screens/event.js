/** @import { Screens } from "./screens.js" */

import { hostConsole } from "../event/console.js";
import { racerPanels } from "../event/racer.js";
import { bigScreen } from "../event/screen.js";

/** @type {Screens} A racer has the room's page. The host has a console, and a spectator the big screen. */
export const eventScreens = {
  view: ({ room, me }) => (room.phase === "countdown" || (room.phase === "playing" && me?.racing) ? "board" : "lobby"),
  panels: racerPanels,
  result: () => [],
  page: (session, chat) =>
    session.mirror?.isHost ? hostConsole(session, chat) : session.mirror?.me ? undefined : bigScreen(session),
};

// What each mode adds to a room's page. It is apart from modes.js, which needs no DOM and is on every page.
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { ModeName, Room } from "../game/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { coopScreens } from "./coop-screens.js";
import { eventScreens } from "./event-screens.js";
import { raceScreens } from "./race-screens.js";

/** @typedef {"lobby" | "board" | "racers" | "result"} View what fills the stage */

/**
 * @typedef {object} Screens
 * @property {(mirror: Mirror) => View} view until the result is shown
 * @property {(session: Session) => Panels} panels
 * @property {(room: Room, viewer?: string) => Child[]} result the body of the win screen
 * @property {(session: Session, chat: HTMLElement) => Page | undefined} [page] for a viewer who needs another than the room's
 */

/** @typedef {{ element: HTMLElement, render: (mirror: Mirror) => void }} Page */

/**
 * A mode's own parts of the stage, which lie above the board.
 * @typedef {object} Panels
 * @property {HTMLElement[]} elements
 * @property {(mirror: Mirror, view: View) => void} [render]
 * @property {(view: View) => void} [focus] called when a view other than the board or the result begins
 */

/** @type {Record<ModeName, Screens>} */
export const SCREENS = { coop: coopScreens, race: raceScreens, event: eventScreens };

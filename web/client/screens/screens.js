// What each mode adds to a room's page. It is apart from modes/, which needs no DOM and is on every page.
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { ModeName, Room } from "../protocol/types.js" */
/** @import { Panels, View } from "../room/panels.js" */
/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {object} Screens
 * @property {(mirror: Mirror) => View} view until the result is shown
 * @property {(session: Session) => Panels} panels
 * @property {(room: Room, viewer?: string) => Child[]} result the body of the win screen
 * @property {(session: Session, chat: HTMLElement) => Page | undefined} [page] for a viewer who needs another than the room's
 */

/** @typedef {{ element: HTMLElement, render: (mirror: Mirror) => void }} Page */

/** @typedef {(mode: ModeName) => Screens} ScreensOf */

export {};

// What boot.js has asked for while the page's script was on its way. Each part is taken once.

/** @import { Guest } from "../protocol/types.js" */

/** @typedef {{ socket?: WebSocket, guest?: Promise<Guest | undefined> }} HeadStart */

/** @type {HeadStart} */
export const headStart = {};

/**
 * @template {keyof HeadStart} Part
 * @param {Part} part
 */
export function takeEarly(part) {
  const taken = headStart[part];
  headStart[part] = undefined;
  return taken;
}

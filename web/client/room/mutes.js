import { load, save } from "../lib/storage.js";

const MAX_MUTED = 500;

let muted = new Set(load().muted);

/** @param {string} player */
export const isMuted = (player) => muted.has(player);

/**
 * Hides or shows a player's chat in this browser, in every room. It fires `mutechange` on the window.
 * @param {string} player
 * @param {boolean} on
 */
export function setMuted(player, on) {
  const others = (load().muted ?? []).filter((id) => id !== player);
  muted = new Set(on ? [...others, player].slice(-MAX_MUTED) : others);
  save({ muted: [...muted] });
  dispatchEvent(new Event("mutechange"));
}

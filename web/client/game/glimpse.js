/** @import { Guest, Room } from "../protocol/types.js" */
import { Mirror } from "./mirror.js";

/** @typedef {{ mirror: Mirror, now: number }} Glimpse `now` is the server's time as the document left it */

/**
 * The room as the page's document brought it, with this player in the seat that the welcome should give them. The server
 * sends it only where a newcomer sees what a spectator does.
 * @param {string} roomId
 * @param {Guest} guest
 * @returns {Glimpse | undefined}
 */
export function readGlimpse(roomId, { id, name }) {
  const text = document.getElementById("glimpse")?.textContent;
  if (!text) return undefined;
  /** @type {{ room: Room, now: number }} */
  const { room, now } = JSON.parse(text);
  let me = room.players.find((player) => player.id === id);
  if (!me) {
    if (room.players.length >= room.seats) return undefined;
    let seat = 0;
    while (room.players.some((player) => player.seat === seat)) seat++;
    me = { seat, id, name, online: true, ready: false, presses: 0 };
    room.players = [...room.players, me].sort((a, b) => a.seat - b.seat);
  }
  me.online = true;
  return { mirror: new Mirror({ ...room, id: roomId }, { seat: me.seat, link: -1, acked: 0 }), now };
}

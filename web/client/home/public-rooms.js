/** @import { Listing } from "../protocol/types.js" */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boardTitle, facts } from "../lib/format.js";
import { keyedList, rebuild } from "../lib/render.js";
import { goToRoom } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { findMode } from "../modes/modes.js";
import { WAYS } from "../rules/settings.js";
import { button, linkButton, playerName } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { shield } from "../ui/shield.js";

const REFRESH_MS = 10_000;
const PAGE_SIZE = 12;

/** The rooms that anyone may join or watch, while there are any. */
export function publicRooms() {
  const list = h("ul", { class: "plain rooms" });
  const show = keyedList(list, (/** @type {Listing} */ room) => room.id, listing);
  let pages = 1;
  let shownIds = "";
  const refresh = async () => {
    try {
      /** @type {Map<string, Listing>} */
      const rooms = new Map();
      let cursor = "";
      for (let page = 0; page < pages && (page === 0 || cursor); page++) {
        /** @type {{ rooms: Listing[], next?: string }} */
        const answer = await api("GET", `/rooms?${new URLSearchParams({ limit: String(PAGE_SIZE), cursor })}`);
        for (const room of answer.rooms) rooms.set(room.id, room);
        cursor = answer.next ?? "";
      }
      const ids = [...rooms.keys()].join();
      if (ids !== shownIds) shield(list);
      shownIds = ids;
      show([...rooms.values()]);
      more.hidden = !cursor;
      element.hidden = rooms.size === 0;
    } catch {
      // No room could be entered either.
      element.hidden = true;
    }
  };
  const showMore = () => {
    pages++;
    return refresh();
  };
  const more = button(phrase("home.moreRooms"), showMore, { hidden: true });
  // The list holds still while someone is choosing from it.
  setInterval(() => document.hidden || list.matches(":hover, :focus-within") || refresh(), REFRESH_MS);
  const element = h("section", { class: "stack", hidden: true }, h("h2", {}, phrase("home.rooms")), list, more);
  refresh();
  return element;
}

function listing() {
  const element = h("li", { class: "card" });
  /** @param {Listing} room */
  const update = (room) =>
    rebuild(element, [room], () => {
      const way = findMode(room.mode)?.setup.way;
      const crowd = facts(
        phrase("home.seats", { online: room.online, n: room.seats }),
        room.spectators && phrase("roster.watching", { n: room.spectators }),
      );
      const open = !room.locked && room.online < room.seats;
      return [
        icon(way ? WAYS[way].icon : "help"),
        h(
          "div",
          {},
          h("strong", {}, facts(way ? phrase(`way.${way}`) : room.mode, boardTitle(room))),
          h("p", { class: "muted" }, playerName({ name: room.host_name }), h("span", {}, crowd)),
        ),
        h(
          "div",
          { class: "row" },
          linkButton(phrase("home.watch"), `/w/${room.watch}`, { class: "small" }),
          open && button(phrase("home.join"), () => goToRoom(room.id), { class: "small primary" }),
        ),
      ];
    });
  return { element, update };
}

/** @import { Listing } from "../game/types.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Way } from "../ui/settings.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { api, messageOf } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { boardTitle, count } from "../lib/format.js";
import { goToRoom, startRoom } from "../lib/identity.js";
import { keyedList, rebuild } from "../lib/render.js";
import { play, playPress } from "../lib/sound.js";
import { load, save } from "../lib/storage.js";
import { findMode } from "../modes/modes.js";
import { button, linkButton, playerName } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { settingsFields, WAYS } from "../ui/settings.js";

const REFRESH_MS = 10_000;
const PAGE_SIZE = 12;

/** @type {[IconName, string, string, string][]} */
const PLACES = [
  ["calendar", "Daily board", "One puzzle a day, one attempt.", "/daily"],
  ["book", "Learn", "The trick that clears any board.", "/learn"],
  ["eye", "Watch live", "The best game on right now.", "/live"],
  ["trophy", "Leaderboards", "Ratings from quick matches.", "/leaderboards"],
];

/** @param {HTMLElement} main */
export default function home(main) {
  const pitch = h(
    "div",
    { class: "stack pitch" },
    h("h1", {}, "Turn off ", h("em", {}, "every"), " light."),
    h(
      "p",
      { class: "muted" },
      "Each press flips its neighbours too. Work it out alone, with friends on one board, or faster than a rival.",
    ),
    h(
      "div",
      { class: "row" },
      button("Play now", () => startRoom({}), { class: "primary large", icon: "play" }),
      linkButton("Quick match", "/match?search", { class: "large", icon: "bolt" }),
    ),
  );
  const ways = /** @type {Way[]} */ (Object.keys(WAYS)).map((way) =>
    h(
      "button",
      { type: "button", class: "card tile", onclick: () => openMenu(way) },
      tile(WAYS[way].icon, WAYS[way].name, WAYS[way].summary),
    ),
  );
  const places = PLACES.map(([name, title, text, href]) =>
    h("a", { class: "card tile", href }, tile(name, title, text)),
  );
  fill(
    main,
    h("section", { class: "hero" }, pitch, taster()),
    h("section", { class: "stack" }, h("h2", {}, "New game"), h("div", { class: "tiles" }, ways)),
    h("nav", { class: "tiles places", "aria-label": "More" }, places),
    publicRooms(),
  );
}

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 */
const tile = (name, title, text) => [icon(name), h("strong", {}, title), h("span", { class: "muted" }, text)];

/** @param {Way} way */
function openMenu(way) {
  const { element, read } = settingsFields(way, load().menu ?? {});
  formDialog("New game", [element], "Start", async () => {
    const settings = read();
    const { rule, width, height } = settings;
    save({ menu: { rule, width, height } });
    await startRoom(settings);
  });
}

/** A board to try the rule on, which needs no server. Each one cleared brings one that takes a press more. */
function taster() {
  let par = 3;
  let grid = new Grid(5, 5).press("cross", 1, 1).press("cross", 3, 2).press("cross", 1, 4);
  const caption = h("p", { class: "muted", role: "status" }, "Try it: three presses clear this one.");
  const board = new Board({
    label: "A board to try",
    onPress: (cell) => {
      board.show(grid.press("cross", cell.x, cell.y));
      if (grid.litCount() > 0) return playPress(cell);
      play("win");
      setText(caption, "Lights out!");
      board.locked = true;
      setTimeout(deal, 1200);
    },
  });
  const deal = () => {
    // Fewer than eight different presses never cancel out on this size.
    par = Math.min(par + 1, 7);
    const cells = new Set([Math.floor(Math.random() * 25)]);
    while (cells.size < par) cells.add(Math.floor(Math.random() * 25));
    grid = [...cells].reduce((next, cell) => next.press("cross", cell % 5, Math.floor(cell / 5)), new Grid(5, 5));
    board.show(grid).locked = false;
    setText(caption, `${par} presses will clear this one.`);
  };
  return h("div", { class: "taster" }, board.show(grid), caption);
}

function publicRooms() {
  const list = h("ul", { class: "plain rooms" });
  const note = h("p", { class: "muted" });
  const show = keyedList(list, (/** @type {Listing} */ room) => room.id, listing);
  let pages = 1;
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
      show([...rooms.values()]);
      more.hidden = !cursor;
      setText(note, rooms.size ? "" : "None is open just now. Start a game and list it under More options.");
    } catch (error) {
      setText(note, messageOf(error));
    }
  };
  const showMore = () => {
    pages++;
    return refresh();
  };
  const more = button("More rooms", showMore, { hidden: true });
  // The list holds still while someone is choosing from it.
  setInterval(() => document.hidden || list.matches(":hover, :focus-within") || refresh(), REFRESH_MS);
  refresh();
  return h("section", { class: "stack" }, h("h2", {}, "Public rooms"), h("div", {}, list, note), more);
}

function listing() {
  const element = h("li", { class: "card" });
  /** @param {Listing} room */
  const update = (room) =>
    rebuild(element, [room], () => {
      const mode = findMode(room.mode);
      const way = mode ? WAYS[mode.setup.way] : /** @type {const} */ ({ icon: "help", name: room.mode });
      const crowd = `${room.online} of ${count(room.seats, "seat")}${room.spectators ? ` · ${room.spectators} watching` : ""}`;
      const open = !room.locked && room.online < room.seats;
      return [
        icon(way.icon),
        h(
          "div",
          {},
          h("strong", {}, `${way.name} · ${boardTitle(room)}`),
          h("p", { class: "muted" }, playerName({ name: room.host_name }), h("span", {}, crowd)),
        ),
        h(
          "div",
          { class: "row" },
          linkButton("Watch", `/w/${room.watch}`, { class: "small" }),
          open && button("Join", () => goToRoom(room.id), { class: "small primary" }),
        ),
      ];
    });
  return { element, update };
}

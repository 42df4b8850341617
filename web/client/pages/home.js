/** @import { Listing } from "../game/types.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Way } from "../ui/settings.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { api, messageOf } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { boardTitle, facts } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { keyedList, rebuild } from "../lib/render.js";
import { goToRoom, startRoom } from "../lib/rooms.js";
import { play, playPress } from "../lib/sound.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { findMode } from "../modes/modes.js";
import { button, linkButton, playerName } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { settingsFields, WAYS } from "../ui/settings.js";
import { shield } from "../ui/shield.js";

const REFRESH_MS = 10_000;
const PAGE_SIZE = 12;

/** @returns {[IconName, title: string, text: string, path: string][]} */
const places = () => [
  ["calendar", phrase("kind.daily"), phrase("home.daily.about"), "/daily"],
  ["book", phrase("home.learn"), phrase("home.learn.about"), "/learn"],
  ["eye", phrase("home.live"), phrase("home.live.about"), "/live"],
  ["trophy", phrase("leaders.title"), phrase("home.leaders.about"), "/leaderboards"],
];

/** @param {HTMLElement} main */
export default function home(main) {
  const pitch = h(
    "div",
    { class: "stack pitch" },
    h(
      "h1",
      {},
      phrase("home.pitch")
        .split("*")
        .map((part, i) => (i % 2 ? h("em", {}, part) : part)),
    ),
    h("p", { class: "muted" }, phrase("home.about")),
    h(
      "div",
      { class: "row" },
      button(phrase("home.play"), () => startRoom({}), { class: "primary large", icon: "play" }),
      linkButton(phrase("kind.match"), "/match?search", { class: "large", icon: "bolt" }),
    ),
  );
  const ways = /** @type {Way[]} */ (Object.keys(WAYS)).map((way) =>
    h(
      "button",
      { type: "button", class: "card tile", onclick: () => openMenu(way) },
      tile(WAYS[way].icon, phrase(`way.${way}`), phrase(`way.${way}.about`)),
    ),
  );
  const more = places().map(([name, title, text, path]) =>
    h("a", { class: "card tile", href: url(path) }, tile(name, title, text)),
  );
  fill(
    main,
    h("section", { class: "hero" }, pitch, taster()),
    h("section", { class: "stack" }, h("h2", {}, phrase("home.new")), h("div", { class: "tiles" }, ways)),
    h("nav", { class: "tiles places", "aria-label": phrase("home.more") }, more),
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
  formDialog(phrase("home.new"), [element], phrase("home.start"), async () => {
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
  const caption = h("p", { class: "muted", role: "status" }, phrase("home.taster"));
  const board = new Board({
    label: phrase("home.tasterBoard"),
    onPress: (cell) => {
      board.show(grid.press("cross", cell.x, cell.y));
      if (grid.litCount() > 0) return playPress(cell);
      play("win");
      setText(caption, phrase("result.lightsOut"));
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
    shield(caption.parentElement ?? board);
    setText(caption, phrase("home.tasterNext", { n: par }));
  };
  return h("div", { class: "taster" }, board.show(grid), caption);
}

function publicRooms() {
  const list = h("ul", { class: "plain rooms" });
  const note = h("p", { class: "muted" });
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
      setText(note, rooms.size ? "" : phrase("home.noRooms"));
    } catch (error) {
      setText(note, messageOf(error));
    }
  };
  const showMore = () => {
    pages++;
    return refresh();
  };
  const more = button(phrase("home.moreRooms"), showMore, { hidden: true });
  // The list holds still while someone is choosing from it.
  setInterval(() => document.hidden || list.matches(":hover, :focus-within") || refresh(), REFRESH_MS);
  refresh();
  return h("section", { class: "stack" }, h("h2", {}, phrase("home.rooms")), h("div", {}, list, note), more);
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

/** @import { Settings } from "../protocol/types.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Way } from "../modes/modes.js" */

import { Board } from "../board/board.js";
import { CEREMONY_MS } from "../board/ceremony.js";
import { codeForm } from "../event/code-form.js";
import { Grid } from "../game/grid.js";
import { yourGames } from "../home/games.js";
import { publicRooms } from "../home/public-rooms.js";
import { fill, h, setText } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { pause } from "../lib/render.js";
import { startRoom } from "../lib/rooms.js";
import { play, playPress } from "../lib/sound.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { settingsFields, WAYS } from "../rules/settings.js";
import { button, linkButton } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { shield } from "../ui/shield.js";

const GAMES_WAIT_MS = 400;
const CITY = { width: 20, height: 20, seats: 100 };

/** @param {HTMLElement} main */
export default async function home(main) {
  const games = yourGames();
  // The list would push the page down if it came later.
  await Promise.race([games.loaded, pause(GAMES_WAIT_MS)]);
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
  /** @param {Way} way */
  const wayTo = (way) => tile(WAYS[way].icon, phrase(`way.${way}`), phrase(`way.${way}.about`), () => openMenu(way));
  const alone = group(phrase("home.alone"), [
    tile("star", phrase("home.levels"), phrase("home.levels.about"), "/levels"),
    tile("calendar", phrase("kind.daily"), phrase("home.daily.about"), "/daily"),
    wayTo("alone"),
    wayTo("editor"),
    tile("book", phrase("home.learn"), phrase("home.learn.about"), "/learn"),
  ]);
  const friends = group(phrase("home.friends"), [
    wayTo("together"),
    tile("city", phrase("home.city"), phrase("home.city.about"), () => openMenu("together", CITY)),
    wayTo("race"),
    tile("send", phrase("challenge.new"), phrase("home.challenge.about"), "/challenge"),
  ]);
  const events = group(phrase("home.event"), [
    codeForm().element,
    tile("crown", phrase("host.title"), phrase("home.host.about"), "/host"),
  ]);
  const more = h(
    "nav",
    { class: "row center", "aria-label": phrase("home.more") },
    linkButton(phrase("home.live"), "/live", { icon: "eye", class: "quiet" }),
    linkButton(phrase("leaders.title"), "/leaderboards", { icon: "trophy", class: "quiet" }),
  );
  fill(
    main,
    games.element,
    h("section", { class: "hero" }, pitch, taster()),
    h("div", { class: "groups" }, alone, friends, events),
    more,
    publicRooms(),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
const group = (title, content) => h("section", { class: "card group" }, h("h2", {}, title), content);

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {string | (() => void)} target a path, or what to do
 */
function tile(name, title, text, target) {
  const content = [icon(name), h("strong", {}, title), h("span", { class: "muted" }, text)];
  if (typeof target === "string") return h("a", { class: "tile", href: url(target) }, content);
  return h("button", { type: "button", class: "tile", onclick: target }, content);
}

/**
 * @param {Way} way
 * @param {Settings} [preset] in place of the last choices
 */
function openMenu(way, preset) {
  const { element, read } = settingsFields(way, preset ?? load().menu ?? {});
  formDialog(phrase("home.new"), [element], phrase("home.start"), async () => {
    const settings = read();
    const { rule, width, height } = settings;
    if (!preset) save({ menu: { rule, width, height } });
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
      board.celebrate(cell);
      setText(caption, phrase("result.lightsOut"));
      board.locked = true;
      setTimeout(deal, CEREMONY_MS + 200);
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

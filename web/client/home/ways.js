// The ways to play that lie one step below the front page's three.
/** @import { Way } from "../modes/modes.js" */
/** @import { Settings } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { startRoom } from "../lib/rooms.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { GAME_ICONS, GAMES } from "../rules/games.js";
import { settingsFields, WAYS } from "../rules/settings.js";
import { formDialog, openDialog } from "../ui/dialog.js";
import { tile } from "./tile.js";

const CITY = { width: 20, height: 20, seats: 100 };

/** @param {Way} way */
const wayTo = (way) => tile(WAYS[way].icon, phrase(`way.${way}`), phrase(`way.${way}.about`), () => openMenu(way));

/** @param {"shares" | "hidden" | "party"} game needs no form, and opens with its invitation */
const quickStart = (game) =>
  tile(GAME_ICONS[game], phrase(`way.${game}`), phrase(`way.${game}.about`), () =>
    startRoom(GAMES[game], { invite: true }),
  );

export function openFriends() {
  openDialog(
    phrase("home.friends"),
    h(
      "div",
      { class: "tiles" },
      quickStart("shares"),
      quickStart("hidden"),
      quickStart("party"),
      wayTo("together"),
      wayTo("race"),
      tile("city", phrase("way.city"), phrase("way.city.about"), () => openMenu("together", CITY)),
      tile("send", phrase("challenge.new"), phrase("home.challenge.about"), "/challenge"),
      tile("crown", phrase("host.title"), phrase("home.host.about"), "/host"),
      tile("calendar", phrase("group.new"), phrase("home.group.about"), "/group"),
    ),
  );
}

export const otherWays = () =>
  h(
    "div",
    { class: "card tiles" },
    tile("star", phrase("home.levels"), phrase("home.levels.about"), "/levels"),
    tile("book", phrase("home.learn"), phrase("home.learn.about"), "/learn"),
    tile("bulb", phrase("why.title"), phrase("home.why.about"), "/why"),
    tile("bolt", phrase("kind.match"), phrase("home.match.about"), "/match?search"),
    wayTo("alone"),
    wayTo("editor"),
    tile("eye", phrase("home.live"), phrase("home.live.about"), "/live"),
    tile("trophy", phrase("leaders.title"), phrase("home.leaders.about"), "/leaderboards"),
  );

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

/** @import { Group, GroupGame } from "../protocol/groups.js" */
/** @import { Act } from "./members.js" */
import { dayText } from "../compete/shared.js";
import { tile } from "../home/tile.js";
import { h } from "../lib/dom.js";
import { facts, isolate, playerCount } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { goTo, goToRoom, startRoom } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { button, field, linkButton } from "../ui/controls.js";
import { confirm, formDialog, openDialog } from "../ui/dialog.js";
import { select, titleInput } from "../ui/inputs.js";
import { groupShelf } from "./setup.js";
import { memberTable } from "./table.js";

const ICONS = /** @type {const} */ ({ event: "crown", party: "trophy", challenge: "send", homework: "book" });
/** An event's own standings and a challenge's page are kept for about this long. */
const DETAILS_MS = 30 * 24 * 3600_000;

/** @param {GroupGame} game */
const titleOf = ({ title, kind }) => (title ? isolate(title) : phrase(`group.kind.${kind}`));

/** @param {GroupGame} game */
const kindAndDay = ({ title, kind, at }) => facts(title && phrase(`group.kind.${kind}`), dayText(at));

/** @param {GroupGame} game */
const enter = ({ id, room }) => (room ? goToRoom(room) : goTo(`/c/${id}`));

/**
 * A game that is on, with the way into it.
 * @param {GroupGame} game
 * @param {Group} group
 */
export function gameCard(game, { you }) {
  const { room, ends_at, played, rounds, yet_to_play: missing = [] } = game;
  const invites = room || (game.maker !== you.member && played < rounds);
  const label = phrase(!invites ? "group.open" : room ? "home.join" : played ? "group.goOn" : "home.play");
  const state = facts(
    game.title && phrase(`group.kind.${game.kind}`),
    ends_at && phrase("challenge.until", { when: dayText(ends_at) }),
    !room && played > 0 && phrase("group.played", { n: played, boards: rounds }),
  );
  const names = missing.map(isolate).join(", ");
  return h(
    "li",
    { class: "card stack" },
    h(
      "div",
      { class: "row spread" },
      h("div", {}, h("h3", {}, titleOf(game)), h("p", { class: "muted fine" }, state)),
      button(label, () => enter(game), { class: invites ? "primary" : "", "aria-label": `${label}: ${titleOf(game)}` }),
    ),
    missing.length > 0 &&
      h(
        "details",
        { class: "fine" },
        h("summary", {}, phrase("group.yetToPlay", { n: missing.length })),
        h("p", { class: "muted" }, names),
      ),
  );
}

/**
 * A game of the term, which opens its standings.
 * @param {GroupGame} game
 * @param {Group} group
 * @param {Act} act
 */
export function gameTile(game, { id, you }, act) {
  const remove = async () =>
    (await confirm(phrase("group.removeGame"), phrase("group.removeGame.cost"), phrase("person.remove"))) &&
    act("DELETE", `/games/${game.id}`);
  async function open() {
    /** @type {GroupGame} */
    const {
      rows = [],
      standings_id,
      room,
      at,
      ends_at = at,
      kind,
    } = await apiAsGuest("GET", `/groups/${id}/games/${game.id}`);
    const details =
      Date.now() < ends_at + DETAILS_MS && (room ? standings_id && `/standings/${standings_id}` : `/c/${game.id}`);
    const played = phrase(room ? "settings.rounds" : "group.boards");
    const dialog = openDialog(
      titleOf(game),
      h("p", { class: "muted" }, kindAndDay(game)),
      memberTable(rows, you.member, { played, scored: kind !== "homework" }),
      h(
        "div",
        { class: "row" },
        details && linkButton(phrase("group.details"), details, { class: "small" }),
        you.leads && button(phrase("group.removeGame"), () => remove().then(() => dialog.close()), { class: "small" }),
      ),
    );
  }
  const hidesOthers = game.kind === "homework" && game.maker !== you.member;
  return tile(
    ICONS[game.kind],
    titleOf(game),
    facts(kindAndDay(game), !hidesOthers && playerCount(game.players)),
    open,
  );
}

/** @param {string} id the group's */
export function starters(id) {
  async function party() {
    const lists = [
      { name: phrase("playlist.party"), playlist: GAMES.party.playlist },
      ...(await groupShelf(id)).lists(),
    ];
    const [title, list] = [
      titleInput({ autofocus: true }),
      select(0, Object.fromEntries(lists.map(({ name }) => name).entries())),
    ];
    const fields = [field(phrase("challenge.title"), title), lists.length > 1 && field(phrase("playlist.title"), list)];
    formDialog(phrase("group.kind.party"), fields, phrase("home.start"), () =>
      startRoom({ ...GAMES.party, playlist: lists[Number(list.value)].playlist, title: title.value, group: id }),
    );
  }
  return h(
    "div",
    { class: "starters" },
    linkButton(phrase("group.kind.event"), `/host?group=${id}`, { icon: ICONS.event }),
    button(phrase("group.kind.party"), party, { icon: ICONS.party }),
    linkButton(phrase("group.kind.challenge"), `/challenge?group=${id}`, { icon: ICONS.challenge }),
    linkButton(phrase("group.kind.homework"), `/challenge?group=${id}&homework`, { icon: ICONS.homework }),
  );
}

/** @import { Game, Seat } from "../protocol/challenges.js" */
/** @import { IconName } from "../ui/icons.js" */

import { nameOfPerson, scoreText, titleOf } from "../challenge/wording.js";
import { read } from "../compete/shared.js";
import { h } from "../lib/dom.js";
import { boardTitle, facts, names, sentences } from "../lib/format.js";
import { apiAsGuest, currentGuest } from "../lib/identity.js";
import { rebuild } from "../lib/render.js";
import { goTo, goToRoom } from "../lib/rooms.js";
import { findPhrase, phrase } from "../lib/words.js";
import { findMode } from "../modes/modes.js";
import { WAYS } from "../rules/settings.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { shield } from "../ui/shield.js";

/** More than this many wait behind a button, so that the front page stays in view. */
const SHOWN_AT_FIRST = 4;

/** The rooms and challenges that lead this player back. It is empty for someone who has none. */
export function yourGames() {
  const element = h("section", { class: "card games", hidden: true });
  let all = false;

  async function refresh() {
    /** @type {{ rooms: Seat[], challenges: Game[] }} */
    const { rooms, challenges } = currentGuest() ? await read("/players/me/games") : { rooms: [], challenges: [] };
    const calls = (/** @type {Game} */ game) => game.new_results > 0 || game.your_turn;
    rebuild(element, [rooms.map(({ id, over, with: others }) => [id, over, others]), challenges, all], () => {
      const rows = [
        ...challenges.filter(calls).map(challengeRow),
        ...rooms.map(roomRow),
        ...challenges.filter((game) => !calls(game)).map(challengeRow),
      ];
      if (rows.length > 0 || !element.hidden) shield(element.parentElement ?? element);
      element.hidden = rows.length === 0;
      const more =
        !all && rows.length > SHOWN_AT_FIRST && button(phrase("home.more"), showAll, { class: "small quiet" });
      return [
        h("h2", {}, phrase("games.title")),
        h("ul", { class: "plain" }, all ? rows : rows.slice(0, SHOWN_AT_FIRST)),
        more,
      ];
    });
  }

  const showAll = () => {
    all = true;
    return refresh();
  };

  /**
   * @param {string} id
   * @param {IconName} picture
   * @param {string} title
   * @param {string} text
   * @param {() => void} open
   */
  function row(id, picture, title, text, open, fresh = false) {
    const dismiss = () => apiAsGuest("DELETE", `/players/me/games/${id}`).then(refresh);
    const tile = h(
      "button",
      { type: "button", class: fresh ? "tile fresh" : "tile", onclick: open },
      icon(picture),
      h("strong", {}, title),
      h("span", { class: "muted" }, text),
    );
    return h("li", {}, tile, iconButton("close", phrase("games.dismiss", { title }), dismiss));
  }

  /** @param {Seat} seat */
  function roomRow(seat) {
    const way = findMode(seat.mode)?.setup.way;
    const name = findPhrase(`kind.${seat.kind}`) ?? phrase(way ? `way.${way}` : "event.title");
    const others = seat.with.length > 0 && phrase("games.with", { names: names(seat.with.map((name) => ({ name }))) });
    return row(
      seat.id,
      way ? WAYS[way].icon : "crown",
      facts(name, way && boardTitle(seat)),
      seat.over ? phrase("games.over") : facts(phrase("games.seat"), others),
      () => goToRoom(seat.id),
    );
  }

  /** @param {Game} game */
  const challengeRow = (game) =>
    row(
      game.id,
      "send",
      titleOf(game),
      stateOf(game),
      () => goTo(`/c/${game.id}`),
      game.new_results > 0 || game.your_turn,
    );

  // Offline, or with the server away, the list keeps what it has.
  const tryRefresh = () => refresh().catch(() => {});
  document.addEventListener("visibilitychange", () => document.hidden || tryRefresh());
  return { element, loaded: tryRefresh() };
}

/** @param {Game} game */
function stateOf({ new_results: n, latest, your_turn, played, boards, outcome, opponent, finished }) {
  const arrived =
    n > 1 || !latest ? phrase("games.results", { n }) : phrase("games.finished", { name: nameOfPerson(latest) });
  return sentences(
    n > 0 && arrived,
    your_turn && phrase("games.turn", { n: played + 1, boards }),
    outcome && phrase(`games.${outcome}`),
    !n && !your_turn && !outcome && (finished > 1 ? phrase("games.count", { n: finished }) : phrase("games.waiting")),
    opponent && opponent.wins + opponent.losses + opponent.draws > 0 && scoreText(opponent),
  );
}

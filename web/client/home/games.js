/** @import { GroupSummary } from "../protocol/groups.js" */
/** @import { Game, Seat } from "../protocol/challenges.js" */

import { nameOfPerson, scoreText, titleOf } from "../challenge/wording.js";
import { ownGroups, read } from "../compete/shared.js";
import { Namesakes } from "../game/namesakes.js";
import { assign, h } from "../lib/dom.js";
import { boardTitle, facts, isolate, names, sentences } from "../lib/format.js";
import { apiAsGuest, currentGuest } from "../lib/identity.js";
import { rebuild } from "../lib/render.js";
import { goTo, goToRoom } from "../lib/rooms.js";
import { findPhrase, phrase } from "../lib/words.js";
import { findMode, wayOf } from "../modes/modes.js";
import { WAYS } from "../rules/settings.js";
import { iconButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";
import { tile } from "./tile.js";

/** @param {Game} game */
const gameWaits = (game) => game.new_results > 0 || game.your_turn;

/** @param {Seat} seat whether somebody is there, or something that others count on is unfinished */
function seatWaits({ over, kind, mode, phase, online, with: others }) {
  const rules = findMode(mode);
  if (over || (kind && phase === "finished")) return false;
  const sharedWork = rules?.round.sharedBoard && phase === "playing" && others.length > 0;
  return Boolean(kind || !rules?.setup.way || sharedWork || phase === "editing" || (online > 0 && others.length > 0));
}

/** The rooms and challenges that lead this player back: those that wait for them, and the others. Either may be empty. */
export function yourGames() {
  const [waiting, others] = [0, 1].map(() => h("section", { class: "card games", hidden: true }));

  async function refresh() {
    /** @type {[{ rooms: Seat[], challenges: Game[] }, GroupSummary[]]} */
    const [{ rooms, challenges }, allGroups] = await Promise.all([
      currentGuest() ? read("/players/me/games") : { rooms: [], challenges: [] },
      ownGroups(),
    ]);
    const rivals = new Namesakes().meet(challenges.flatMap(({ opponent }) => opponent ?? []));
    for (const { opponent } of challenges) if (opponent) opponent.name = rivals.nameOf(opponent.id) ?? opponent.name;
    for (const list of [waiting, others]) {
      const waits = list === waiting;
      const seats = rooms.filter((seat) => seatWaits(seat) === waits);
      const games = challenges.filter((game) => gameWaits(game) === waits);
      const groups = waits ? allGroups : [];
      rebuild(list, [seats.map((seat) => [seat.id, seat.over, seat.with]), games, groups], () => {
        const rows = [...groups.map(groupRow), ...games.map(challengeRow), ...seats.map(roomRow)];
        // All that lies below it moves.
        for (let below = /** @type {Element | null} */ (list); below; below = below.nextElementSibling)
          if (rows.length > 0 || !list.hidden) shield(below);
        list.hidden = rows.length === 0;
        return [
          h("h2", {}, waits ? phrase("games.title") : phrase("games.earlier")),
          h("ul", { class: "plain" }, rows),
        ];
      });
    }
  }

  /**
   * @param {string} id
   * @param {Parameters<typeof tile>} face
   */
  function row(id, ...face) {
    const dismiss = () => apiAsGuest("DELETE", `/players/me/games/${id}`).then(refresh);
    return h("li", {}, tile(...face), iconButton("close", phrase("games.dismiss", { title: face[1] }), dismiss));
  }

  /** @param {Seat} seat */
  function roomRow(seat) {
    const way = seat.phase === "editing" ? "editor" : wayOf(seat);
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
    assign(
      row(game.id, "send", titleOf(game), stateOf(game), () => goTo(`/c/${game.id}`)),
      { class: gameWaits(game) && "fresh" },
    );

  // Offline, or with the server away, the list keeps what it has.
  const tryRefresh = () => refresh().catch(() => {});
  document.addEventListener("visibilitychange", () => document.hidden || tryRefresh());
  tryRefresh();
  return { waiting, others };
}

/** @param {GroupSummary} group */
function groupRow({ id, name, on, waiting }) {
  const news = facts(on && phrase("group.onCount", { n: on }), waiting && phrase("group.waitingCount", { n: waiting }));
  return h("li", { class: news && "fresh" }, tile("people", isolate(name), news || phrase("group.yours"), `/g/${id}`));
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

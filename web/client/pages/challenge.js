/** @import { Challenge } from "../protocol/challenges.js" */
/** @import { PlaylistItem, Standing } from "../protocol/types.js" */

import { homeworkTable } from "../challenge/homework.js";
import { playNext } from "../challenge/play.js";
import { offerLink } from "../challenge/send.js";
import { distinctNames, nameOfPerson, scoreText, titleOf } from "../challenge/wording.js";
import { read } from "../compete/shared.js";
import { offerCsv } from "../event/csv.js";
import { standingsTable } from "../event/standings-table.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { puzzlePath } from "../game/puzzle-link.js";
import { takeCarried } from "../lib/carry.js";
import { h } from "../lib/dom.js";
import { clock, facts, isolate, names, presses, sentences } from "../lib/format.js";
import { apiAsGuest, currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { rebuild } from "../lib/render.js";
import { goTo } from "../lib/rooms.js";
import { load } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { locale, phrase } from "../lib/words.js";
import { roundPicture, roundTerms, roundTitle, ruleOf } from "../playlist/round.js";
import { showReplay } from "../replay/player.js";
import { sideBySide } from "../replay/side-by-side.js";
import { button, linkButton } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { askName, mayRename } from "../ui/header.js";
import { shield } from "../ui/shield.js";

const REFRESH_MS = 15_000;
const MAX_WAITING_NAMED = 30;
const MAX_SCORES = 5;

/**
 * A challenge: what there is to play, and how it stands. With ?board=N, that board's replays side by side.
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function challenge(main, id) {
  /** @type {() => Promise<Challenge>} */
  const ask = () => read(`/challenges/${id}`);
  const first = await ask();
  for (const item of first.playlist) requireKnown({ rule: ruleOf(item) });
  const board = Number(new URLSearchParams(location.search).get("board"));
  if (board)
    return showReplay(main, await sideBySide(first, board - 1), [
      linkButton(phrase("challenge.open"), `/c/${id}`, { icon: "trophy" }),
    ]);

  /** @param {Challenge} shown */
  const show = (shown) => {
    rebuild(main, [{ ...shown, at: 0 }], () => {
      shield(main);
      return [
        introduction(shown, refresh),
        h("div", { class: "stack" }, shown.practice ? homeworkTable(shown) : table(shown), boards(shown)),
      ];
    });
    if (shown.you && !shown.group) apiAsGuest("POST", `/challenges/${id}/seen`, { at: shown.at }).catch(console.warn);
  };
  const refresh = () => ask().then(show);
  const refreshInSight = () => document.hidden || refresh().catch(console.warn);
  setTitle(titleOf(first));
  main.className = first.group ? "challenge-page in-group" : "challenge-page";
  show(first);
  setInterval(refreshInSight, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshInSight);
  if (takeCarried("sent", id)) offerLink(id);
}

/**
 * @param {Challenge} challenge
 * @param {() => Promise<void>} refresh
 */
function introduction(challenge, refresh) {
  const { id, title, maker, over, ends_at, you, playlist, group, practice } = challenge;
  const distinct = distinctNames(challenge);
  const look = async () => {
    if (await confirm(phrase("challenge.look.ask"), phrase("challenge.look.cost"), phrase("challenge.look")))
      await apiAsGuest("POST", `/challenges/${id}/look`, {}).then(refresh);
  };
  const mine = maker.id === currentGuest()?.id;
  const name = nameOfPerson(maker);
  const until = new Date(ends_at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  const toggleRefusal = () =>
    apiAsGuest(you?.refuses_maker ? "DELETE" : "PUT", `/players/me/refused/${maker.id}`).then(refresh);
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      {},
      group && h("a", { class: "eyebrow", href: url(`/g/${group}`) }, phrase("group.back")),
      h("h1", {}, titleOf(challenge)),
      h(
        "p",
        { class: "muted" },
        facts(
          title && phrase(practice ? "homework.from" : "challenge.from", { name }),
          phrase("challenge.boards", { n: playlist.length }),
          over ? phrase("challenge.ended", { when: until }) : phrase("challenge.until", { when: until }),
        ),
      ),
    ),
    h(
      "div",
      { class: "card stack" },
      you?.scores.slice(0, MAX_SCORES).map((score) => h("p", { class: "running-score" }, scoreText(distinct(score)))),
      toBeat(challenge),
      nextStep(challenge),
      you?.can_look && button(phrase("challenge.look"), look, { icon: "eye" }),
    ),
    h(
      "div",
      { class: "row" },
      !over &&
        (mine || !practice) &&
        button(phrase("invite.title"), () => offerLink(id), { icon: "link", class: "small" }),
      mine &&
        button(phrase("standings.csv"), () => offerCsv(`/challenges/${id}`), { icon: "download", class: "small" }),
      challenge.answers && linkButton(phrase("challenge.earlier"), `/c/${challenge.answers}`, { class: "small" }),
      you &&
        !mine &&
        !group &&
        !practice &&
        maker.id &&
        button(
          you.refuses_maker ? phrase("challenge.allow", { name }) : phrase("challenge.refuse", { name }),
          toggleRefusal,
          { class: "small quiet" },
        ),
    ),
  );
}

/** @param {Challenge} challenge */
function toBeat({ to_beat: best, playlist, over, you }) {
  if (!best || over || (you && !you.next)) return undefined;
  const values = {
    name: nameOfPerson(best),
    n: best.cleared,
    boards: playlist.length,
    time: clock(best.time_ms, true),
    presses: presses(best.presses),
  };
  const fewest = playlist.every(({ goal }) => goal === "fewest");
  return h(
    "p",
    {},
    sentences(best.cleared > 0 && phrase("challenge.toBeat", values), fewest && phrase("lobby.fewest")),
  );
}

/** @param {Challenge} challenge */
function nextStep(challenge) {
  const { id, over, you, playlist, answer, waiting, finished, maker, group, practice } = challenge;
  const mine = maker.id === currentGuest()?.id;
  const n = you ? you.next : !over && 1;
  if (n) {
    const values = { n, boards: playlist.length };
    const label = you?.room
      ? phrase("daily.return")
      : practice && mine
        ? phrase("homework.try")
        : playlist.length > 1
          ? phrase("challenge.play", values)
          : phrase("home.play");
    const nameless = mayRename() && !load().named && !group;
    // Whoever sets homework must be able to tell whose it is.
    const play = () => (practice && nameless && !mine ? askName(() => playNext(id)) : playNext(id));
    return [
      button(label, play, { class: practice && mine ? "" : "primary large", icon: "play" }),
      h("p", { class: "muted" }, phrase(practice ? "homework.terms" : "challenge.terms")),
      nameless && !practice && button(phrase("header.rename"), askName, { class: "small", icon: "pencil" }),
    ];
  }
  const done = you?.played === playlist.length;
  if (practice || group) {
    const state = phrase(
      done ? "challenge.done" : over ? "challenge.over" : mine ? "challenge.looking" : "challenge.full",
    );
    return [h("p", {}, state), group && linkButton(phrase("group.back"), `/g/${group}`, { class: "primary" })];
  }
  if (answer) return [linkButton(phrase("challenge.toAnswer"), `/c/${answer}`, { class: "primary large" })];
  const alone = finished + waiting.length < 2;
  if (mine && !over && waiting.length > 0) {
    return [
      h("p", {}, phrase("challenge.awaited", { names: names(waiting.map(distinctNames(challenge))) })),
      button(phrase("challenge.pass"), () => offerLink(id), { icon: "link" }),
    ];
  }
  if (you?.can_answer && !alone) {
    const answerBack = async () =>
      goTo(`/c/${/** @type {{ id: string }} */ (await apiAsGuest("POST", `/challenges/${id}/answer`, {})).id}`);
    return [
      button(phrase("challenge.answer"), answerBack, { class: "primary large", icon: "send" }),
      h("p", { class: "muted" }, phrase("challenge.answer.about")),
    ];
  }
  if (!over && (you?.played || mine)) {
    return [
      button(phrase("challenge.pass"), () => offerLink(id), { class: "primary large", icon: "link" }),
      h("p", { class: "muted" }, phrase("challenge.alone")),
    ];
  }
  return [
    h("p", {}, over ? phrase("challenge.over") : phrase("challenge.full")),
    linkButton(phrase("challenge.new"), "/challenge", { class: "primary" }),
  ];
}

/** @param {Standing} row for a maker who has yet to choose, since to open a replay is to give up playing */
const withoutReplays = (row) => ({ ...row, rounds: row.rounds?.map((round) => ({ ...round, replay: undefined })) });

/** @param {Challenge} challenge */
function table(challenge) {
  const { rows, waiting, playlist, over, you } = challenge;
  const named = waiting
    .slice(0, MAX_WAITING_NAMED)
    .map((person) => `${isolate(distinctNames(challenge)(person).name)} (${person.played}/${playlist.length})`);
  if (waiting.length > named.length) named.push(phrase("unit.others", { n: waiting.length - named.length }));
  return [
    h("h2", {}, phrase("standings.title")),
    rows.length > 0
      ? standingsTable(you?.can_look ? rows.map(withoutReplays) : rows, playlist.length, "challenge.boardNumber")
      : h("p", { class: "card muted" }, phrase("profile.noRounds")),
    waiting.length > 0 &&
      h(
        "p",
        { class: "muted" },
        over
          ? phrase("challenge.unfinished", { names: named.join(", ") })
          : phrase("challenge.waiting", { names: named.join(", ") }),
      ),
  ];
}

/** @param {Challenge} challenge */
function boards({ id, playlist, rows, over, you, practice: untimed }) {
  /**
   * @param {PlaylistItem} item which has its board only if the viewer may see that
   * @param {number} index
   */
  const row = (item, index) => {
    const n = index + 1;
    const practice =
      (over || untimed) &&
      item.board &&
      puzzlePath({ rule: ruleOf(item), wiring: item.wiring }, Grid.fromRows(item.board));
    const ways = [
      !you?.can_look &&
        !untimed &&
        rows.some(({ rounds }) => rounds?.[index]?.replay) &&
        linkButton(phrase("challenge.replays"), `/c/${id}?board=${n}`, {
          class: "small",
          "aria-label": `${phrase("challenge.replays")}: ${phrase("challenge.boardNumber", { n })}`,
        }),
      practice && linkButton(phrase("daily.practise"), practice, { class: "small" }),
    ];
    return h(
      "li",
      {},
      roundPicture(item),
      h("div", {}, h("strong", {}, `${n}. ${roundTitle(item)}`), h("p", { class: "muted" }, roundTerms(item, untimed))),
      h("div", { class: "row end" }, ways),
    );
  };
  return [h("h2", {}, phrase("playlist.title")), h("ol", { class: "plain rounds-list" }, playlist.map(row))];
}

/** @import { Match, Profile, Round } from "../protocol/competing.js" */

import { canBeSent, sendResult } from "../challenge/send.js";
import { h, svg } from "../lib/dom.js";
import { boardTitle, clock, dateText, facts, isolate, ordinal, presses } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { findPhrase, phrase } from "../lib/words.js";
import { findMode } from "../modes/modes.js";
import { button, iconButton, playerName } from "../ui/controls.js";
import { canBeRaced, raceGhost } from "./ghost.js";
import { recentGames } from "./recent.js";
import { dayText, POOLS, poolName, ratingText, whyUnranked } from "./shared.js";

/**
 * The sections of a player's page.
 * @param {Profile} profile
 */
export function profileSections(profile) {
  const { since, streak, bests } = profile;
  const about = facts(
    since && phrase("profile.since", { date: dateText(since, { month: "long", year: "numeric" }) }),
    streak.best && phrase("profile.streak", { n: streak.days, best: streak.best }),
  );
  const ratings = POOLS.flatMap((pool) => (profile.ratings[pool] ? [ratingCard(profile, pool)] : []));
  return [
    h("div", {}, h("h1", { class: "player-title" }, playerName(profile)), h("p", { class: "muted" }, about)),
    ratings.length > 0 &&
      h("section", { class: "stack" }, h("h2", {}, phrase("profile.ratings")), h("div", { class: "ratings" }, ratings)),
    h(
      "div",
      { class: "round-lists" },
      roundList(phrase("profile.bests"), bests.map(bestLine), phrase("profile.noBests")),
      roundList(
        phrase("profile.recent"),
        recentGames(profile).map(({ match, rounds }) => (match ? matchLine(match, rounds) : recentLine(rounds[0]))),
        phrase("profile.noRounds"),
      ),
    ),
  ];
}

/**
 * @param {Profile} profile
 * @param {string} pool
 */
function ratingCard({ ratings, matches }, pool) {
  const rating = ratings[pool];
  const title = h("h3", { class: "eyebrow" }, poolName(pool));
  const { wins, draws, losses } = rating;
  return h(
    "div",
    { class: "card" },
    title,
    h("p", { class: "figure" }, ratingText(rating)),
    history(matches.filter((match) => match.pool === pool && !match.unranked).reverse()),
    h(
      "a",
      { href: url(`/leaderboards?pool=${pool}`) },
      rating.provisional ? phrase("profile.provisional", { place: ordinal(rating.place) }) : ordinal(rating.place),
    ),
    h(
      "p",
      { class: "muted" },
      draws ? phrase("profile.tallyWithDraws", { wins, draws, losses }) : phrase("profile.tally", { wins, losses }),
    ),
  );
}

/** @param {Match[]} matches oldest first */
function history(matches) {
  const [first] = matches;
  if (!first) return undefined;
  const values = [first.rating - first.change, ...matches.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map(
    (value, i) => `${(100 * i) / matches.length},${37 - (34 * (value - low)) / (high - low || 1)}`,
  );
  const label = phrase("profile.history", {
    first: `${values[0]}`,
    date: dayText(first.at),
    last: `${values.at(-1)}`,
    low: `${low}`,
    high: `${high}`,
  });
  return svg(
    "svg",
    { class: "history", viewBox: "0 0 100 40", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("title", {}, label),
    svg("polygon", { points: `0,40 ${points.join(" ")} 100,40` }),
    svg("polyline", { points: points.join(" ") }),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} lines
 * @param {string} empty
 */
function roundList(title, lines, empty) {
  const list = lines.length ? h("ul", { class: "card plain rounds" }, lines) : h("p", { class: "card muted" }, empty);
  return h("section", { class: "stack", "aria-label": title }, h("h2", {}, title), list);
}

/**
 * @param {Round} round
 * @param {string} headline
 * @param {(string | undefined)[]} notes
 */
function summary({ replay }, headline, notes) {
  const title = replay
    ? h("a", { href: url(`/replay/${replay}`), title: phrase("replay.title") }, headline)
    : h("b", {}, headline);
  return h("div", {}, title, h("p", { class: "muted" }, facts(...notes)));
}

/** @param {Round} round */
function bestLine(round) {
  const { replay, seat, pool, mode } = round;
  const how = pool ? phrase("profile.rated") : findMode(mode)?.record.bestNote();
  const text = summary(round, clock(round.time_ms ?? 0, true), [
    boardTitle(round),
    phrase("unit.par", { par: round.par }),
    how,
  ]);
  if (!replay || !canBeRaced(round)) return h("li", {}, text);
  const race = button(phrase("profile.raceGhost"), () => raceGhost(replay, seat), { class: "small" });
  return h(
    "li",
    {},
    text,
    race,
    canBeSent(round) && iconButton("send", phrase("challenge.dare"), () => sendResult(replay)),
  );
}

/** @param {Round} round */
function recentLine(round) {
  const record = findMode(round.mode)?.record;
  const kind = round.kind === "match" ? phrase("profile.matchRound") : findPhrase(`kind.${round.kind}`);
  const how = kind ?? record?.name(round) ?? round.mode;
  const notes = [
    round.opponent && opponentText(round.opponent),
    boardTitle(round),
    presses(round.presses),
    dayText(round.at),
    round.unranked && whyUnranked(round.unranked),
  ];
  const time = round.cleared && h("b", {}, clock(round.time_ms ?? 0, true));
  return h("li", {}, summary(round, record ? `${how}: ${record.outcome(round)}` : how, notes), time);
}

/**
 * @param {Match} match
 * @param {Round[]} rounds those of it that are still listed, the last first
 */
function matchLine({ score, pool, change, at, unranked }, rounds) {
  const outcome = score === 1 ? phrase("profile.won") : score === 0 ? phrase("profile.lost") : phrase("profile.drawn");
  const opponent = rounds.at(0)?.opponent;
  const notes = facts(
    opponent && opponentText(opponent),
    poolName(pool),
    dayText(at),
    unranked && whyUnranked(unranked),
  );
  const replays = rounds
    .toReversed()
    .flatMap(({ replay }, i) =>
      replay ? [" ", h("a", { href: url(`/replay/${replay}`) }, phrase("status.round", { n: i + 1 }))] : [],
    );
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, `${phrase("kind.match")}: ${outcome}`),
      h("p", { class: "muted" }, notes),
      h("p", { class: "replays" }, replays),
    ),
    !unranked && h("b", {}, `${change < 0 ? "−" : "+"}${Math.abs(change)}`),
  );
}

/** @param {NonNullable<Round["opponent"]>} opponent */
function opponentText({ name, bot }) {
  const who = name
    ? isolate(name)
    : phrase(bot ? (bot === "ghost" ? "roster.ghost" : "roster.bot") : "standings.deleted");
  return phrase("profile.against", { name: bot === "ghost" && name ? phrase("race.ghostOf", { name: who }) : who });
}

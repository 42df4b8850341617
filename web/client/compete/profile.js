/** @import { Match, Profile, Round } from "./types.js" */

import { h, svg } from "../lib/dom.js";
import { boardTitle, clock, count, ordinal, presses } from "../lib/format.js";
import { findMode } from "../modes/modes.js";
import { button, iconButton, linkButton } from "../ui/controls.js";
import { canBeRaced, copyChallenge, raceGhost } from "./ghost.js";
import { dayText, POOLS, poolName, ratingText, UNRANKED } from "./shared.js";

const KINDS = { match: "Quick match", daily: "Daily board", ghost: "Ghost race" };

/**
 * The sections of a player's page.
 * @param {Profile} profile
 */
export function profileSections(profile) {
  const { name, since, streak, recent, bests } = profile;
  const facts = [
    since && `Playing since ${new Date(since).toLocaleDateString("en", { month: "long", year: "numeric" })}`,
    streak.best && `daily streak ${count(streak.days, "day")}, best ${streak.best}`,
  ];
  const ratings = Object.keys(POOLS).map((pool) => ratingCard(profile, pool));
  return [
    h(
      "div",
      {},
      h("h1", { class: "player-title" }, h("bdi", {}, name)),
      h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
    h("section", { class: "stack" }, h("h2", {}, "Ratings"), h("div", { class: "ratings" }, ratings)),
    h(
      "div",
      { class: "round-lists" },
      roundList("Best times", bests.map(bestLine), "Clear a board, alone or in a race, to set one."),
      roundList("Recent rounds", recent.map(recentLine), "No rounds yet."),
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
  if (!rating) {
    const play = linkButton("Play", `/match?search=${pool}`, {
      class: "small",
      "aria-label": `Play ${poolName(pool)}`,
    });
    return h("div", { class: "card" }, title, h("p", { class: "figure muted" }, "Unrated"), play);
  }
  return h(
    "div",
    { class: "card" },
    title,
    h("p", { class: "figure" }, ratingText(rating)),
    history(matches.filter((match) => match.pool === pool && !match.unranked).reverse()),
    h(
      "a",
      { href: `/leaderboards?pool=${pool}` },
      `${ordinal(rating.place)}${rating.provisional ? ", provisional" : ""}`,
    ),
    h(
      "p",
      { class: "muted" },
      `${rating.wins} won, ${rating.draws ? `${rating.draws} drawn, ` : ""}${rating.losses} lost`,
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
  const label = `From ${values[0]} on ${dayText(first.at)} to ${values.at(-1)}; lowest ${low}, highest ${high}`;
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
  const title = replay ? h("a", { href: `/replay/${replay}`, title: "Replay" }, headline) : h("b", {}, headline);
  return h("div", {}, title, h("p", { class: "muted" }, notes.filter(Boolean).join(" · ")));
}

/** @param {Round} round */
function bestLine(round) {
  const { replay, seat, pool, mode } = round;
  const how = pool ? "rated" : findMode(mode)?.record.bestNote;
  const text = summary(round, clock(round.time_ms ?? 0, true), [boardTitle(round), `par ${round.par}`, how]);
  if (!replay || !canBeRaced(round)) return h("li", {}, text);
  const race = button("Race ghost", () => raceGhost(replay, seat), { class: "small" });
  return h(
    "li",
    {},
    text,
    race,
    iconButton("link", "Copy a link to beat this time", () => copyChallenge(replay, seat)),
  );
}

/** @param {Round} round */
function recentLine(round) {
  const record = findMode(round.mode)?.record;
  const how = (round.kind && KINDS[round.kind]) ?? record?.name(round) ?? round.mode;
  const notes = [
    boardTitle(round),
    presses(round.presses),
    dayText(round.at),
    round.unranked && UNRANKED[round.unranked],
  ];
  const time = round.cleared && h("b", {}, clock(round.time_ms ?? 0, true));
  return h("li", {}, summary(round, record ? `${how}: ${record.outcome(round)}` : how, notes), time);
}

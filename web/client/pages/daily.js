/** @import { Day } from "../protocol/competing.js" */

import { Board } from "../board/board.js";
import { veiledBoard } from "../compete/lamps.js";
import { shareCard } from "../compete/share.js";
import { read, whyUnranked } from "../compete/shared.js";
import { leaderboard } from "../compete/table.js";
import { tabs } from "../compete/tabs.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { api, messageOf } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { boardTitle, clock, dateText, dayName } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { rebuild } from "../lib/render.js";
import { goToRoom } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";

/**
 * @param {HTMLElement} main
 * @param {string} date
 */
export default async function daily(main, date) {
  /** @type {Day} */
  const day = await read(`/daily/${date || "today"}`);
  requireKnown(day);
  const title = day.today ? phrase("daily.today") : phrase("daily.archive.title");
  const empty = day.today ? phrase("daily.empty") : phrase("daily.noTimes");
  const table = h("div", {}, await leaderboard("daily", day.date, empty));
  let chosen = "";
  /** @param {string} kind */
  const rankBy = async (kind) => {
    chosen = kind;
    const ranked = await leaderboard(kind === "daily" ? kind : "daily_presses", day.date, empty).catch((error) =>
      h("p", { class: "error", role: "alert" }, messageOf(error)),
    );
    if (chosen === kind) fill(table, ranked);
  };
  const kinds = tabs(
    phrase("leaders.by"),
    [
      ["daily", phrase("status.time")],
      ["daily_presses", phrase("status.presses")],
    ],
    "daily",
    rankBy,
  );
  setTitle(`${phrase("kind.daily")}, ${dayName(day.date)}`);
  main.className = "daily-page";
  fill(
    main,
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        {},
        h("p", { class: "eyebrow" }, dateText(day.date, { dateStyle: "full", timeZone: "UTC" })),
        h("h1", {}, title),
      ),
      puzzleCard(day),
    ),
    h("section", { class: "stack" }, h("h2", {}, phrase("daily.table")), kinds, table, archiveLinks(day)),
  );
}

/** @param {Day} day */
function puzzleCard(day) {
  const { rule, side, par, board, streak, share, attempt } = day;
  const unranked = attempt?.round?.unranked;
  const picture = board
    ? new Board({ label: phrase("daily.board") }).show(Grid.fromRows(board), day)
    : veiledBoard(side);
  return h(
    "div",
    { class: "card stack daily-puzzle" },
    share && day.today ? undefined : picture,
    h("p", {}, h("b", {}, boardTitle({ rule, width: side, height: side })), ` · ${phrase("unit.par", { par })}`),
    share && shareCard(day),
    unranked && h("p", { class: "muted" }, phrase("daily.unranked", { why: whyUnranked(unranked) })),
    playControls(day),
    streak.best > 0 &&
      h(
        "p",
        {},
        h("b", {}, phrase("daily.streak", { n: streak.days })),
        ` · ${phrase("daily.bestStreak", { n: streak.best })}`,
      ),
    day.today && timeLeft(day),
  );
}

/** @param {Day} day */
function playControls({ date, today, attempt }) {
  if (today && attempt?.round) return [];
  const play = async () => {
    // The page may have been open since yesterday, so the server says which day today is.
    /** @type {{ room: string }} */
    const { room } = await apiAsGuest("POST", `/daily/${today && !attempt ? "today" : date}/play`, {});
    goToRoom(room);
  };
  const label = today ? (attempt ? phrase("daily.return") : phrase("daily.play")) : phrase("daily.practise");
  const terms = today ? phrase("daily.terms") : phrase("daily.practice");
  return [button(label, play, { class: "primary large", icon: "play" }), h("p", { class: "muted" }, terms)];
}

/** @param {Day} day */
function timeLeft({ ends_at }) {
  const line = h("p", { class: "muted", role: "timer" }, phrase("daily.midnight"));
  /** @type {number | undefined} When the day ends, by the page's own steady clock. */
  let endsAt;
  // That clock stands still while a device sleeps, so it is set again whenever the page comes into sight.
  const setClock = async () => {
    /** @type {Promise<{ now: number }>} */
    const asking = api("GET", "/info");
    const info = await asking.catch(() => undefined);
    if (info) endsAt = performance.now() + ends_at - info.now;
    tick();
  };
  const tick = () => {
    if (endsAt === undefined) return;
    const left = endsAt - performance.now();
    if (left > 0) setText(line, phrase("daily.next", { time: clock(left) }));
    else rebuild(line, [], () => h("a", { href: url("/daily") }, phrase("daily.ready")));
  };
  setInterval(tick, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || setClock());
  setClock();
  return line;
}

/** @param {Day} day */
function archiveLinks({ earlier, later }) {
  return h(
    "nav",
    { class: "row", "aria-label": phrase("daily.archive") },
    earlier && linkButton(phrase("daily.before"), `/daily/${earlier}`, { icon: "calendar" }),
    later && linkButton(phrase("daily.after"), `/daily/${later}`),
    later && linkButton(phrase("daily.toToday"), "/daily"),
  );
}

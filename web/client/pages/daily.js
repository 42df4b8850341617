/** @import { Day } from "../compete/types.js" */

import { Board } from "../board/board.js";
import { veiledBoard } from "../compete/lamps.js";
import { shareCard } from "../compete/share.js";
import { read, UNRANKED } from "../compete/shared.js";
import { leaderboard } from "../compete/table.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { api } from "../lib/api.js";
import { fill, h, setText, setTitle } from "../lib/dom.js";
import { boardTitle, clock, count } from "../lib/format.js";
import { apiAsGuest, goToRoom } from "../lib/identity.js";
import { button, linkButton } from "../ui/controls.js";

/**
 * @param {HTMLElement} main
 * @param {string} date
 */
export default async function daily(main, date) {
  /** @type {Day} */
  const day = await read(`/daily/${date || "today"}`);
  requireKnown(day);
  const title = day.today ? "Today's board" : "From the archive";
  const empty = day.today ? "Nobody has cleared it yet. The top place is free." : "No times are kept for this day.";
  const table = await leaderboard("daily", day.date, empty);
  const dateText = new Date(day.date).toLocaleDateString("en", { dateStyle: "full", timeZone: "UTC" });
  setTitle(`Daily board, ${day.date}`);
  main.className = "daily-page";
  fill(
    main,
    h(
      "div",
      { class: "stack" },
      h("div", {}, h("p", { class: "eyebrow" }, dateText), h("h1", {}, title)),
      puzzleCard(day),
    ),
    h("section", { class: "stack" }, h("h2", {}, "Table of the day"), table, archiveLinks(day)),
  );
}

/** @param {Day} day */
function puzzleCard(day) {
  const { rule, side, par, board, streak, share, attempt } = day;
  const unranked = attempt?.round?.unranked;
  const picture = board ? new Board({ label: "The day's board" }).show(Grid.fromRows(board), rule) : veiledBoard(side);
  return h(
    "div",
    { class: "card stack daily-puzzle" },
    share && day.today ? undefined : picture,
    h("p", {}, h("b", {}, boardTitle({ rule, width: side, height: side })), ` · par ${par}`),
    share && shareCard(share),
    unranked && h("p", { class: "muted" }, `Not on the table: ${UNRANKED[unranked]}.`),
    playControls(day),
    streak.best > 0 && h("p", {}, "Streak: ", h("b", {}, count(streak.days, "day")), ` · best ${streak.best}`),
    day.today && timeLeft(day),
  );
}

/** @param {Day} day */
function playControls({ date, today, attempt }) {
  if (today && attempt?.round) return [];
  const play = async () => {
    /** @type {{ room: string }} */
    const { room } = await apiAsGuest("POST", `/daily/${date}/play`, {});
    goToRoom(room);
  };
  const label = today ? (attempt ? "Return to your attempt" : "Play today's board") : "Practise";
  const terms = today
    ? "One attempt counts. The lights stay hidden until you are ready."
    : "Practice counts for no table.";
  return [button(label, play, { class: "primary large", icon: "play" }), h("p", { class: "muted" }, terms)];
}

/** @param {Day} day */
function timeLeft({ ends_at }) {
  const line = h("p", { class: "muted", role: "timer" }, "A new board every day at midnight UTC");
  /** @type {Promise<{ now: number }>} */
  const info = api("GET", "/info");
  info.then(({ now }) => {
    const skew = now - Date.now();
    const tick = () => {
      const left = ends_at - Date.now() - skew;
      if (left > 0) return setText(line, `Next board in ${clock(left)}`);
      clearInterval(timer);
      fill(line, h("a", { href: "/daily" }, "A new board is ready"));
    };
    const timer = setInterval(tick, 1000);
    tick();
  }, console.warn);
  return line;
}

/** @param {Day} day */
function archiveLinks({ earlier, later }) {
  return h(
    "nav",
    { class: "row", "aria-label": "Archive" },
    earlier && linkButton("Day before", `/daily/${earlier}`, { icon: "calendar" }),
    later && linkButton("Day after", `/daily/${later}`),
    later && linkButton("Today", "/daily"),
  );
}

import { POOLS } from "../compete/shared.js";
import { leaderboard } from "../compete/table.js";
import { tabs } from "../compete/tabs.js";
import { messageOf } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { linkButton } from "../ui/controls.js";

const NOTES = {
  rating: "A rating with a question mark is provisional, and is listed after the others.",
  fastest: "Each player's fastest round in a rated match.",
};

/** @param {HTMLElement} main */
export default async function leaderboards(main) {
  setTitle("Leaderboards");
  const query = new URLSearchParams(location.search);
  const chosen = {
    pool: Object.keys(POOLS).find((pool) => pool === query.get("pool")) ?? "classic",
    by: query.get("by") === "fastest" ? "fastest" : "rating",
  };
  const content = h("div", { class: "stack" });

  /** @param {Partial<typeof chosen>} change */
  async function show(change) {
    const { pool, by } = Object.assign(chosen, change);
    const kind = by === "fastest" ? by : "rating";
    history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
    const table = await leaderboard(kind, pool, "Nobody is here yet. One quick match puts you on top.").catch((error) =>
      h("p", { class: "error", role: "alert" }, messageOf(error)),
    );
    if (pool !== chosen.pool || by !== chosen.by) return;
    const ways = [
      linkButton("Quick match", `/match?search=${pool}`, { class: "primary", icon: "bolt" }),
      linkButton("Daily board", "/daily", { icon: "calendar" }),
    ];
    fill(content, table, h("p", { class: "muted" }, NOTES[kind]), h("div", { class: "row" }, ways));
  }

  await show({});
  const pools = tabs("Pool", Object.entries(POOLS), chosen.pool, (pool) => show({ pool }));
  const kinds = tabs("Ranked by", Object.entries({ rating: "Rating", fastest: "Fastest" }), chosen.by, (by) =>
    show({ by }),
  );
  main.className = "leaderboards-page stack";
  fill(main, h("h1", {}, "Leaderboards"), h("div", { class: "row" }, pools, kinds), content);
}

import { POOLS, poolName } from "../compete/shared.js";
import { leaderboard } from "../compete/table.js";
import { tabs } from "../compete/tabs.js";
import { messageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";

/** @param {HTMLElement} main */
export default async function leaderboards(main) {
  setTitle(phrase("leaders.title"));
  const query = new URLSearchParams(location.search);
  const chosen = {
    pool: POOLS.find((pool) => pool === query.get("pool")) ?? "classic",
    by: query.get("by") === "fastest" ? "fastest" : "rating",
  };
  const content = h("div", { class: "stack" });

  /** @param {Partial<typeof chosen>} change */
  async function show(change) {
    const { pool, by } = Object.assign(chosen, change);
    const kind = by === "fastest" ? by : "rating";
    history.replaceState(history.state, "", `?${new URLSearchParams(chosen)}`);
    const table = await leaderboard(kind, pool, phrase("leaders.empty")).catch((error) =>
      h("p", { class: "error", role: "alert" }, messageOf(error)),
    );
    if (pool !== chosen.pool || by !== chosen.by) return;
    const ways = [
      linkButton(phrase("kind.match"), `/match?search=${pool}`, { class: "primary", icon: "bolt" }),
      linkButton(phrase("kind.daily"), "/daily", { icon: "calendar" }),
    ];
    fill(content, table, h("p", { class: "muted" }, phrase(`leaders.${kind}.about`)), h("div", { class: "row" }, ways));
  }

  await show({});
  const pools = tabs(
    phrase("match.pool"),
    POOLS.map((pool) => [pool, poolName(pool)]),
    chosen.pool,
    (pool) => show({ pool }),
  );
  const kinds = tabs(
    phrase("leaders.by"),
    Object.entries({ rating: phrase("leaders.rating"), fastest: phrase("leaders.fastest") }),
    chosen.by,
    (by) => show({ by }),
  );
  main.className = "leaderboards-page stack";
  fill(main, h("h1", {}, phrase("leaders.title")), h("div", { class: "row" }, pools, kinds), content);
}

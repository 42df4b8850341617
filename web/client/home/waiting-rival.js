/** @import { Pool } from "../protocol/competing.js" */
import { api } from "../lib/api.js";
import { phrase } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";

const REFRESH_MS = 10_000;

/** The way into a quick match, shown only while somebody is waiting for one. */
export function waitingRival() {
  const element = linkButton(phrase("home.rivalWaits"), "/match?search", {
    class: "rival",
    icon: "bolt",
    hidden: true,
  });
  const refresh = async () => {
    /** @type {Promise<{ pools: Pool[] }>} */
    const asking = api("GET", "/match/pools");
    const answer = await asking.catch(() => undefined);
    const nobody = !answer?.pools.some(({ waiting }) => waiting > 0);
    if (nobody !== element.hidden) shield(element.closest("main") ?? element);
    element.hidden = nobody;
  };
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
  refresh();
  return element;
}

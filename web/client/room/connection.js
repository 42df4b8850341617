/** @import { Session } from "../game/session.js" */

import { api, wordRefusal } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { sentences } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { findPhrase, phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";

const SLOW_MS = 2000;

/**
 * Says why the player waits: in a small notice, or in place of a room that has not come yet.
 * @param {Session} session
 */
export function connectionNotice(session) {
  const element = h("p", { class: "connection", role: "status" });
  const cause = h("p", { class: "muted", role: "status" });
  const placeholder = h(
    "div",
    { class: "problem stack", hidden: true },
    h("h1", {}, phrase("connection.connecting")),
    cause,
    h(
      "div",
      { class: "row center" },
      button(phrase("problem.retry"), () => location.reload()),
      linkButton(phrase("problem.home"), "/"),
    ),
  );
  const isBlocked = watchForBlock(session);

  function describe() {
    const { link, pending } = session;
    const waiting = pending.length > 0 && phrase("connection.pending", { n: pending.length });
    if (isBlocked()) return sentences(phrase("connection.blocked"), waiting);
    if (link.state === "retrying") {
      const { code = "lost" } = link;
      const why =
        findPhrase(`connection.cause.${code === "unopened" ? "lost" : code}`) ?? wordRefusal({ ...link, code });
      return sentences(why, phrase("connection.reconnecting"), waiting);
    }
    if (link.state === "connecting") return performance.now() > SLOW_MS ? phrase("connection.connecting") : "";
    const slow = link.state === "open" && pending.length > 0 && performance.now() - pending[0].at > SLOW_MS;
    return slow ? sentences(phrase("connection.slow"), waiting) : "";
  }

  const render = () => {
    const text = describe();
    placeholder.hidden = Boolean(session.mirror) || !text;
    setText(element, session.mirror ? text : "");
    setText(cause, text === phrase("connection.connecting") ? "" : text);
  };
  return { element, placeholder, render };
}

/**
 * A browser does not say why a socket failed. It is taken as blocked if plain requests succeed before and after.
 * A server that is shutting down still answers those, but says that it is not ready.
 * @param {Session} session
 */
function watchForBlock(session) {
  let answered = 0;
  const probe = async () => (await api("GET", `/rooms/${session.id}`)) && (await fetch(url("/readyz"))).ok;
  session.on("link", async ({ code }) => {
    const reachable = code === "unopened" && (await probe().catch(() => false));
    answered = reachable ? answered + 1 : 0;
  });
  return () => answered >= 2 && session.link.code === "unopened";
}

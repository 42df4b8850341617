/** @import { Session } from "../game/session.js" */

import { isTimed, PATIENCE_MS } from "../game/clock.js";
import { wordRefusal } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { sentences } from "../lib/format.js";
import { findPhrase, phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { standstillNote } from "./outage.js";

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

  const since = performance.now();
  const render = () => {
    const young = session.link.state === "connecting" && performance.now() - since < PATIENCE_MS;
    const text = young ? "" : describe(session);
    placeholder.hidden = Boolean(session.mirror) || !text;
    setText(element, session.mirror ? text : "");
    setText(cause, text === phrase("connection.connecting") ? "" : text);
  };
  return { element, placeholder, render };
}

/** @param {Session} session */
function describe(session) {
  const { mirror, clock, pending } = session;
  const trouble = troubleOf(session);
  if (!trouble) return standstillNote(clock);
  const runsOn = !clock.stands && session.isCutOff && mirror && isTimed(mirror.room);
  return sentences(
    trouble,
    runsOn ? phrase("outage.runsOn") : standstillNote(clock),
    pending.length > 0 && phrase("connection.pending", { n: pending.length }),
  );
}

/** @param {Session} session */
function troubleOf({ link, blocked, clock, pending }) {
  if (blocked) return phrase("connection.blocked");
  if (link.state === "retrying") {
    const { code = "lost" } = link;
    const cause = navigator.onLine ? (code === "unopened" ? "lost" : code) : "offline";
    const why = findPhrase(`connection.cause.${cause}`) ?? wordRefusal({ ...link, code });
    return sentences(why, phrase("connection.reconnecting"));
  }
  if (link.state === "connecting") return phrase("connection.connecting");
  const unanswered = pending.length > 0 && performance.now() - pending[0].at > PATIENCE_MS;
  if (link.state !== "open" || !(unanswered || clock.stands === "silence")) return "";
  return navigator.onLine ? phrase("connection.slow") : phrase("connection.cause.offline");
}

/** @import { Session } from "../game/session.js" */
/** @import { Link } from "../game/socket.js" */
/** @import { Room } from "../game/types.js" */
import { api, messageOf, UPGRADE_NEEDED } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { showOutdated, showProblem } from "../ui/problem.js";

const SLOW_MS = 2000;

/** @type {Record<string, string | undefined>} */
const INTERRUPTIONS = {
  lost: "Connection lost.",
  draining: "The server is restarting.",
  slow: "The connection fell behind.",
};

/** @type {Record<string, [title: string, text: string, mayWatch?: boolean] | undefined>} */
const ENDINGS = {
  left: ["You have left the room", "Your seat is free for someone else.", true],
  room_full: ["This room is full", "Every seat is taken, but you can watch.", true],
  room_locked: ["This room is locked", "It takes no new players, but you can watch.", true],
  kicked: ["You were removed", "The host has removed you from this room."],
  room_not_found: ["This room is gone", "It has closed, or the link is not whole."],
};

/**
 * A small notice that says why the player waits.
 * @param {Session} session
 */
export function connectionNotice(session) {
  const element = h("p", { class: "connection", role: "status" });
  const render = () => {
    const { state, code = "lost", message } = session.link;
    const waited = performance.now() - (session.pending[0]?.at ?? Number.POSITIVE_INFINITY);
    if (state === "retrying") setText(element, `${INTERRUPTIONS[code] ?? messageOf(message ?? code)} Reconnecting…`);
    else if (state === "connecting") setText(element, performance.now() > SLOW_MS ? "Connecting…" : "");
    else setText(element, state === "open" && waited > SLOW_MS ? "Waiting for the server…" : "");
  };
  return { element, render };
}

/**
 * Replaces the page with why the socket has closed for good.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {Link} link
 */
export function showEnding(main, id, { code = "", message = "The server closed the connection." }) {
  const [title, text, mayWatch] = ENDINGS[code] ?? ["You cannot join this room", messageOf(message)];
  const watch = async () => {
    /** @type {Room} */
    const room = await api("GET", `/rooms/${id}`);
    location.assign(`/w/${room.watch}`);
  };
  const final = code === "kicked" || code === "room_not_found";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (code === UPGRADE_NEEDED) return showOutdated(main);
  showProblem(
    main,
    title,
    text,
    mayWatch && button("Watch", watch, { class: "primary", icon: "eye" }),
    !final && button(code === "left" ? "Rejoin" : "Try again", () => location.reload()),
  );
}

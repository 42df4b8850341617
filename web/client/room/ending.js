/** @import { Link } from "../game/socket.js" */
/** @import { Room } from "../protocol/types.js" */

import { read } from "../compete/shared.js";
import { Session } from "../game/session.js";
import { UPGRADE_NEEDED, wordRefusal } from "../lib/api.js";
import { pageUrl } from "../lib/frame.js";
import { checkGuest, currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { pause } from "../lib/render.js";
import { findPhrase, phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { NOT_MEMBER, showMembersOnly, showOutdated, showProblem } from "../ui/problem.js";

/** These reasons say more than their codes. */
const OWN_ENDINGS = ["player_deleted", "signed_out", "waiting", "remote"];

const SEAT_POLL_MS = 2000;
/** So many polls cover the seconds in which a seat that was never used becomes free. */
const SEAT_POLLS = 10;

/**
 * Replaces the page with why the socket has closed for good.
 * @param {HTMLElement} main
 * @param {Session} session
 */
export function showEnding(main, { id, link, mirror }) {
  const { code = "unknown" } = link;
  const { kind, challenge, daily } = mirror?.room ?? {};
  if (code === "left" && challenge) return location.replace(url(`/c/${challenge}`));
  if (code === "left" && daily) return location.replace(pageUrl(`/daily/${daily}`));
  const cause = causeOf(link, mirror !== undefined);
  const title = findPhrase(`ending.${cause}`) ?? phrase("ending.other");
  // A room that the server opened for its players has no seat for anyone else.
  const text = code === "left" && kind ? "" : (findPhrase(`ending.${cause}.about`) ?? wordRefusal({ ...link, code }));
  const watch = async () => {
    /** @type {Room} */
    const room = await read(`/rooms/${id}`);
    location.assign(pageUrl(`/w/${room.watch}`));
  };
  const mayWatch = ["left", "room_full", "room_locked"].includes(cause);
  const final = cause === "waiting" || code === "room_not_found";
  const again =
    code === "left"
      ? phrase("ending.rejoin")
      : cause === "player_deleted" || cause === "signed_out"
        ? phrase("ending.asGuest")
        : phrase("problem.retry");
  closeDialogs();
  if (code === UPGRADE_NEEDED) return showOutdated(main);
  if (link.reason === NOT_MEMBER) return showMembersOnly(main, link);
  showProblem(
    main,
    title,
    text,
    mayWatch && button(phrase("home.watch"), watch, { class: "primary", icon: "eye" }),
    !final && button(again, () => location.reload()),
  );
  // The browser that signed the others out has a new token.
  if (cause === "signed_out") checkGuest()?.then(() => currentGuest() && location.reload());
  if (code === "room_full") awaitSeat(id, SEAT_POLLS);
  if (cause === "waiting") awaitSeat(id, Infinity);
}

/**
 * @param {Link} link
 * @param {boolean} wasInside
 */
function causeOf({ code = "unknown", reason }, wasInside) {
  if (reason && OWN_ENDINGS.includes(reason)) return reason;
  return code === "kicked" && !wasInside ? "barred" : code;
}

/**
 * Tries again, since a full room's seat may be this visitor's own, taken from a chat app's browser, and a waiting
 * room has no other way to call them in.
 * @param {string} id
 * @param {number} polls
 */
async function awaitSeat(id, polls) {
  for (let poll = 0; poll < polls; poll++) {
    await pause(SEAT_POLL_MS);
    const session = new Session(id, "player", () => currentGuest()?.token);
    /** @type {Link} */
    const { state, code } = await new Promise((resolve) => session.on("link", resolve));
    session.close();
    if (state === "open" || code === "kicked" || code === "banned" || code === "room_not_found")
      return location.reload();
  }
}

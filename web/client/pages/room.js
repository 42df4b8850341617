import { Session } from "../game/session.js";
import { fill, h, oncePerFrame, setText } from "../lib/dom.js";
import { currentGuest, ensureGuest, onGuestChange } from "../lib/identity.js";
import { chat } from "../room/chat.js";
import { connectionNotice, showEnding } from "../room/connection.js";
import { offersSeats, openInvite, syncAddress } from "../room/invite.js";
import { openMenu } from "../room/menu.js";
import { narrate } from "../room/narrator.js";
import { openPerson } from "../room/person.js";
import { roster } from "../room/roster.js";
import { stage } from "../room/stage.js";
import { statusBar } from "../room/status.js";
import { Table } from "../room/table.js";
import { button, iconButton } from "../ui/controls.js";

/** Clocks and notices move on this often between messages. */
const TICK_MS = 200;

/**
 * A room, to play in under /r/ and to watch under /w/.
 * @param {HTMLElement} main
 * @param {string} param
 */
export default async function room(main, param) {
  /** @type {string} */
  const id = param === "hidden" ? (history.state?.room ?? param) : param;
  const role = location.pathname.startsWith("/w/") ? "spectator" : "player";
  syncAddress({ id, role });
  if (role === "player" || currentGuest()) await ensureGuest();
  const session = new Session(id, role, () => currentGuest()?.token);

  const schedule = oncePerFrame(() => render());
  const notice = connectionNotice(session);
  const table = new Table(session);
  const status = statusBar(session);
  const play = stage(session, table, status.figures);
  const people = roster(session, table);
  const talk = chat(session, (person) => openPerson(session, table, person));
  const inviteLabel = h("span");
  const invite = button(inviteLabel, () => openInvite(session), {
    icon: "link",
    class: "small",
  });
  const menu = iconButton("more", "Room menu", () => session.mirror && openMenu(session, session.mirror), {
    class: "square small",
  });
  const game = h(
    "div",
    { class: "game" },
    h("div", { class: "room-head" }, status.title, invite, menu),
    status.series,
    play.element,
    talk.bubbles,
  );
  const side = h("aside", { "aria-label": "People" }, people.element, talk.element);
  main.className = "room";
  fill(main, notice.element);

  function render() {
    const { mirror } = session;
    if (session.link.state === "closed") return;
    notice.render();
    if (!mirror) return;
    if (!game.isConnected) main.append(game, side);
    side.hidden = mirror.room.seats === 1 && mirror.room.spectators === 0 && role === "player";
    setText(inviteLabel, offersSeats(mirror) ? "Invite" : "Share");
    play.render(mirror);
    status.render(mirror, table.board.grid);
    people.render(mirror);
  }

  // A room with a hidden link is entered by pushState, so Back loads no page unless this reloads it.
  addEventListener("popstate", () => location.reload());
  narrate(session);
  session.on("change", schedule);
  session.on("link", (link) => link.state === "closed" && showEnding(main, id, link));
  setInterval(schedule, TICK_MS);
  onGuestChange(() => {
    const [guest, me] = [currentGuest(), session.mirror?.me];
    if (guest && me?.id === guest.id && me.name !== guest.name) session.rejoin();
  });
}

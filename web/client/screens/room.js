/** @import { Page, ScreensOf } from "./screens.js" */

import { readGlimpse } from "../game/glimpse.js";
import { Session } from "../game/session.js";
import { keepAwake } from "../lib/awake.js";
import { takeCarried } from "../lib/carry.js";
import { fill, h, oncePerFrame, setText } from "../lib/dom.js";
import { currentGuest, ensureGuest, onGuestChange } from "../lib/identity.js";
import { currentPath } from "../lib/paths.js";
import { prepareSound } from "../lib/sound.js";
import { unstored } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { chat } from "../room/chat.js";
import { connectionNotice } from "../room/connection.js";
import { showEnding } from "../room/ending.js";
import { leadOverlay } from "../room/follower.js";
import { offersSeats, openInvite, syncAddress } from "../room/invite.js";
import { openMenu } from "../room/menu.js";
import { nameCard } from "../room/name-card.js";
import { narrate } from "../room/narrator.js";
import { openPerson } from "../room/person.js";
import { Playfield } from "../room/playfield.js";
import { roster } from "../room/roster.js";
import { statusBar } from "../room/status.js";
import { openSwitch } from "../room/switch.js";
import { waitingRoom } from "../room/waiting.js";
import { reportWins } from "../room/wins.js";
import { inviteToBoard } from "../solo/invite.js";
import { button, iconButton } from "../ui/controls.js";
import { pinNotices, toast } from "../ui/notices.js";
import { offerRecovery } from "../ui/recovery.js";
import { hasJustArrived, shield } from "../ui/shield.js";
import { stage } from "./stage.js";
import { whileWaiting } from "./waiting.js";

/** Clocks and notices move on this often between messages. */
const TICK_MS = 200;

/**
 * A room, to play in under /r/ and to watch under /w/.
 * @param {HTMLElement} main
 * @param {string} param
 * @param {ScreensOf} screensOf
 */
export async function showRoom(main, param, screensOf) {
  /** @type {string} */
  const id = param === "hidden" ? (history.state?.room ?? param) : param;
  const role = currentPath().startsWith("/w/") ? "spectator" : "player";
  syncAddress({ id, role });
  if (role === "player" && !currentGuest()) await ensureGuest();
  // A guest who is known here is shown the room while their token is checked.
  const known = currentGuest();
  const ready = known && ensureGuest();
  const session = new Session(id, role, () => currentGuest()?.token, {
    ready,
    glimpse: known && readGlimpse(id, known),
  });

  const schedule = oncePerFrame(() => render());
  const notice = connectionNotice(session);
  const playfield = new Playfield(session);
  const status = statusBar(session);
  const play = stage(session, playfield, status.figures, screensOf);
  const people = roster(session, playfield);
  const talk = chat(session, (person) => openPerson(session, playfield, person));
  const waiting = waitingRoom(session);
  const naming = nameCard();
  people.element.append(waiting.element);
  const inviteLabel = h("span");
  const inviteAFriend = () =>
    session.mirror?.alone && session.mirror.room.phase !== "editing"
      ? inviteToBoard(playfield.board)
      : openInvite(session);
  const invite = button(inviteLabel, inviteAFriend, {
    icon: "link",
    class: "small",
  });
  const menu = iconButton("more", phrase("menu.open"), () => session.mirror && openMenu(session, session.mirror), {
    class: "square small",
  });
  const other = iconButton(
    "swap",
    phrase("switch.title"),
    () => session.mirror && openSwitch(session, session.mirror),
    { class: "square small" },
  );
  const game = h(
    "div",
    { class: "game" },
    h("div", { class: "room-head" }, status.title, invite, other, menu),
    status.series,
    play.element,
  );
  const side = h("aside", { "aria-label": phrase("roster.people") }, people.element, talk.element);
  main.className = "room";
  fill(main, notice.placeholder);
  pinNotices(notice.element, talk.bubbles);
  if (unstored()) toast(phrase("app.unstored"));

  /** @type {Page | undefined} */
  let ownPage;

  function render() {
    const { mirror } = session;
    const wasBlank = notice.placeholder.hidden;
    notice.render();
    main.classList.toggle("glimpse", mirror !== undefined && !session.welcomed);
    if (!mirror) for (const part of [game, side, naming.element]) part.remove();
    if (!mirror || session.link.state === "closed") return;
    if (!game.isConnected && !ownPage) {
      ownPage = screensOf(mirror.room.mode).page?.(session, talk.element);
      if (ownPage) main.className = "";
      main.append(...(ownPage ? [ownPage.element] : [game, side, naming.element]));
      if (!wasBlank || hasJustArrived()) shield(play.element);
      if (takeCarried("invite", id)) openInvite(session);
    }
    main.classList.toggle("in-group", Boolean(mirror.room.group));
    talk.render();
    if (ownPage) return ownPage.render(mirror);
    // An event's racers are not told of each other.
    people.element.hidden = Boolean(mirror.room.rounds);
    // Someone alone gets the people's panel below the game, so that a spectator's arrival does not move the board.
    const alone = mirror.room.seats === 1 && !mirror.room.rounds && role === "player";
    main.classList.toggle("alone", alone);
    side.hidden = alone && mirror.room.spectators === 0;
    main.classList.toggle("has-shares", Boolean(mirror.room.shares));
    other.hidden = !mirror.leads || alone || Boolean(mirror.room.kind || mirror.room.rounds);
    naming.render(mirror);
    invite.hidden = Boolean(mirror.room.challenge);
    setText(inviteLabel, offersSeats(mirror) || mirror.alone ? phrase("invite.title") : phrase("invite.share"));
    play.render(mirror);
    status.render(mirror, playfield.board.grid);
    people.render(mirror);
    waiting.render(mirror);
  }

  narrate(session);
  prepareSound();
  leadOverlay(session);
  offerRecovery(session);
  reportWins(session);
  session.on("change", schedule);
  const letSleep = keepAwake();
  session.on("link", (link) => {
    if (link.state !== "closed") return;
    letSleep();
    showEnding(main, session);
    if (link.reason === "waiting") whileWaiting(main, id);
  });
  setInterval(schedule, TICK_MS);
  let name = currentGuest()?.name;
  onGuestChange(() => {
    const guest = currentGuest();
    if (guest && session.mirror?.me?.id === guest.id && guest.name !== name) session.rejoin();
    name = guest?.name;
  });
  schedule();
  await ready;
}

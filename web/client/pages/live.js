/** @import { Listing } from "../game/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { Session } from "../game/session.js";
import { api, UPGRADE_NEEDED } from "../lib/api.js";
import { fill, h, setText, setTitle } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { goToRoom, startRoom } from "../lib/identity.js";
import { findMode } from "../modes/modes.js";
import { narrate } from "../room/narrator.js";
import { button, linkButton } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";
import { showOutdated } from "../ui/problem.js";
import { broadcast } from "../watch/broadcast.js";
import { Director } from "../watch/director.js";

const POLL_MS = 2000;
const CANDIDATES = 20;
const SLEEPING = ["11111", "00010", "00100", "01000", "11111"];

/** @returns {Promise<Listing[]>} */
async function readLobby() {
  /** @type {{ rooms: Listing[] }} */
  const { rooms } = await api("GET", `/rooms?limit=${CANDIDATES}`);
  return rooms;
}

/**
 * The liveliest public game, and then the next.
 * @param {HTMLElement} main
 */
export default async function live(main) {
  const director = new Director();
  /** @type {Session | undefined} */
  let session;
  /** @type {Listing | undefined} */
  let listing;
  let activeAt = 0;

  const stage = h("div", { class: "air" });
  const trouble = h("p", { class: "error", role: "status" });
  const chat = linkButton("Chat", "/", { class: "small", icon: "chat" });
  const join = button("Join", () => listing && goToRoom(listing.id), { class: "small primary" });
  const next = button("Next", skip, { class: "small", icon: "forward" });
  const controls = h("div", { class: "row", hidden: true }, h("p", { class: "on-air" }, "Live"), join, chat, next);
  main.className = "live";
  fill(main, controls, trouble, stage);

  async function skip() {
    const other = director.skip(await readLobby(), Date.now(), listing?.watch ?? "");
    if (other) show(other);
    else toast("This is the only public game right now.");
  }

  /** @param {Listing | undefined} chosen */
  function show(chosen) {
    const same = chosen?.watch === listing?.watch && session?.link.state !== "closed" && stage.firstChild;
    listing = chosen;
    controls.hidden = !chosen;
    join.hidden = !chosen || Boolean(chosen.locked) || chosen.online >= chosen.seats;
    if (same) return;
    session?.close();
    session = chosen && tuneIn(chosen);
    fill(stage, session ? broadcast(session) : offAir());
  }

  /** @param {Listing} chosen */
  function tuneIn(chosen) {
    const opened = new Session(chosen.watch, "spectator");
    let phase = "";
    opened.on("message", ({ t }) => {
      if (t === "delta" || phase !== opened.mirror?.room.phase) activeAt = Date.now();
      phase = opened.mirror?.room.phase ?? "";
    });
    opened.on("link", ({ code }) => code === UPGRADE_NEEDED && showOutdated(main));
    activeAt = Date.now();
    chat.href = `/w/${chosen.watch}`;
    announce(`Now showing a ${boardTitle(chosen)} ${findMode(chosen.mode)?.setup.noun ?? "game"}.`);
    narrate(opened);
    return opened;
  }

  while (stage.isConnected) {
    try {
      const lobby = await readLobby();
      if (!stage.isConnected) return;
      const room = session?.mirror?.room ?? listing;
      show(director.choose(lobby, Date.now(), room && { room, stillMs: Date.now() - activeAt }));
      setText(trouble, "");
    } catch {
      setText(trouble, "The list of games cannot be read. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

function offAir() {
  setTitle("Watch live");
  return h(
    "div",
    { class: "off-air stack" },
    new Board({ label: "" }).show(Grid.fromRows(SLEEPING)),
    h("h1", {}, "Nothing is on right now"),
    h("p", { class: "muted" }, "The next public game will appear here by itself. Or be the show."),
    h(
      "div",
      { class: "row center" },
      button("Start a public game", () => startRoom({ public: true }), { class: "primary", icon: "play" }),
      linkButton("Learn to play", "/learn", { icon: "book" }),
    ),
  );
}

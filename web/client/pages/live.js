/** @import { Listing } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { Session } from "../game/session.js";
import { api, UPGRADE_NEEDED } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { fill, h, setText } from "../lib/dom.js";
import { boardTitle, facts } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { pause } from "../lib/render.js";
import { goToRoom, startRoom } from "../lib/rooms.js";
import { prepareSound } from "../lib/sound.js";
import { setTitle } from "../lib/title.js";
import { findPhrase, phrase } from "../lib/words.js";
import { findMode } from "../modes/modes.js";
import { narrate } from "../room/narrator.js";
import { button, linkButton } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";
import { showOutdated } from "../ui/problem.js";
import { shield } from "../ui/shield.js";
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
  const chat = linkButton(phrase("chat.title"), "/", { class: "small", icon: "chat" });
  const join = button(phrase("home.join"), () => listing && goToRoom(listing.id), { class: "small primary" });
  const next = button(phrase("watch.next"), skip, { class: "small", icon: "forward" });
  const controls = h(
    "div",
    { class: "row", hidden: true },
    h("p", { class: "on-air" }, phrase("watch.live")),
    join,
    chat,
    next,
  );
  main.className = "live";
  fill(main, controls, trouble, stage);
  keepAwake();
  prepareSound();

  async function skip() {
    const other = director.skip(await readLobby(), performance.now(), listing?.watch ?? "");
    if (other) show(other);
    else toast(phrase("watch.only"));
  }

  /** @param {Listing | undefined} chosen */
  function show(chosen) {
    const same = chosen?.watch === listing?.watch && session?.link.state !== "closed" && stage.firstChild;
    listing = chosen;
    controls.hidden = !chosen;
    join.hidden = !chosen || Boolean(chosen.locked) || chosen.online >= chosen.seats;
    if (same) return;
    shield(controls);
    session?.close();
    session = chosen && tuneIn(chosen);
    fill(stage, session ? broadcast(session) : offAir());
  }

  /** @param {Listing} chosen */
  function tuneIn(chosen) {
    const opened = new Session(chosen.watch, "spectator");
    let phase = "";
    opened.on("message", ({ t }) => {
      if (t === "delta" || t === "standings" || phase !== opened.mirror?.room.phase) activeAt = performance.now();
      phase = opened.mirror?.room.phase ?? "";
    });
    opened.on("link", ({ code }) => code === UPGRADE_NEEDED && showOutdated(main));
    activeAt = performance.now();
    chat.href = url(`/w/${chosen.watch}`);
    announce(
      phrase("watch.showing", {
        game: facts(findPhrase(`way.${findMode(chosen.mode)?.setup.way}`), boardTitle(chosen)),
      }),
    );
    narrate(opened);
    return opened;
  }

  while (stage.isConnected) {
    try {
      const lobby = await readLobby();
      if (!stage.isConnected) return;
      const room = session?.mirror?.room ?? listing;
      show(director.choose(lobby, performance.now(), room && { room, stillMs: performance.now() - activeAt }));
      setText(trouble, "");
    } catch {
      setText(trouble, phrase("watch.trouble"));
    }
    await pause(POLL_MS);
  }
}

function offAir() {
  setTitle(phrase("home.live"));
  return h(
    "div",
    { class: "off-air stack" },
    new Board({ label: "" }).show(Grid.fromRows(SLEEPING)),
    h("h1", {}, phrase("watch.nothing")),
    h("p", { class: "muted" }, phrase("watch.nothing.about")),
    h(
      "div",
      { class: "row center" },
      button(phrase("watch.start"), () => startRoom({ public: true }), { class: "primary", icon: "play" }),
      linkButton(phrase("watch.learn"), "/learn", { icon: "book" }),
    ),
  );
}

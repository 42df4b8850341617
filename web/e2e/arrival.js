// Times the way from a tap on an invitation to a screen that takes a tap, and to that tap's receipt. `make bench` runs it.
// Usage: node e2e/arrival.js [visits]. It prints JSON.
import { startDistantLink } from "./distant.js";
import { closePages, newPage, PHONE, startServer, stopAll, until } from "./harness.js";
import { pointOf } from "./play.js";
import { Racer } from "./racer.js";
import { makeRoom } from "./rooms.js";
import { cellOf } from "./shares.js";

const LINK = { roundTripMs: 400, bitsPerSecond: 1_600_000 };

const counted = (me) => me?.presses === 1;
const ROOMS = {
  "a shared board": { settings: {}, counted },
  "a race's lobby": { settings: { mode: "race", seats: 4 }, counted: (me) => me?.ready },
  "a board with shares": { settings: { shares: "open" }, counted },
};

/** Runs in the page. It notes the first frame in which there is something to tap, and whether "Connecting…" came before. */
function watchFrames() {
  const look = () => {
    window.saidConnecting ||= [...document.querySelectorAll("h1, .connection")].some(
      (each) => each.textContent === "Connecting…" && each.checkVisibility(),
    );
    const board = document.querySelector("lights-board:has([role=grid])");
    const ready = [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === "Ready");
    const target = ready?.checkVisibility()
      ? ready
      : board?.checkVisibility() && !board.locked && board.view.width > 0 && board;
    if (target && !target.closest(".shielded")) window.takesTapsAt ??= performance.now();
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

async function arrive(server, page, kind) {
  const room = await makeRoom(server, kind.settings);
  const host = await Racer.join([server], room.id, "Basil");
  const me = async () => (await room.read()).players.find(({ id }) => id !== room.host.id && id !== host.guest.id);
  await page.goto(room.path, { waitUntil: "commit" });
  await page.waitForFunction(() => window.takesTapsAt, undefined, { polling: 5 });
  if (kind.settings.mode === "race")
    await page.getByRole("button", { name: "Ready", exact: true }).click({ force: true });
  else {
    const view = await room.read();
    await page.mouse.click(...(await pointOf(page, ...(view.owners ? cellOf(view, (await me()).seat) : [0, 0]))));
  }
  await until(async () => kind.counted(await me()), "the tap to count");
  const seen = await page.evaluate(() => [window.takesTapsAt, performance.now(), window.saidConnecting]);
  host.sleep();
  // The receipt is half a round trip behind the server.
  return {
    takes_taps: seen[0] / LINK.roundTripMs,
    confirmed: seen[1] / LINK.roundTripMs + 0.5,
    said_connecting: seen[2],
  };
}

const visits = [];
try {
  const server = await startServer();
  const link = await startDistantLink(server, LINK);
  // A node compiles a page's script when it is first asked for.
  await arrive(server, await watchedPage(server), ROOMS["a shared board"]);
  for (const [room, kind] of Object.entries(ROOMS)) {
    for (let i = 0; i < Number(process.argv[2] ?? 3); i++) {
      await closePages();
      const page = await watchedPage(link);
      for (const later of [false, true]) {
        visits.push({ room, later, ...(await arrive(server, page, kind)) });
        await page.goto("about:blank");
        link.cut();
      }
    }
  }
  console.log(JSON.stringify(visits));
} finally {
  await stopAll();
}

async function watchedPage(server) {
  const page = await newPage(server, { viewport: PHONE });
  await page.addInitScript(watchFrames);
  return page;
}

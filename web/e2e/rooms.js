// Rooms with people in them, and a way to come between a page and its socket.
import { newPage, until, visit } from "./harness.js";
import { click, playable, shows, steady, unfold } from "./play.js";

/** 5×5, cleared by pressing (0, 0), (2, 2) and (4, 4). */
export const BOARD = ["11000", "10100", "01110", "00101", "00011"];

/** Makes a room, and a way for its host and others to enter it. */
export async function makeRoom(server, settings, hostName = "Amber") {
  const host = await server.guest(hostName);
  const { id, watch } = await server.api("POST", "/rooms", settings, host.token);
  return {
    id,
    watch,
    host,
    path: `/r/${id}`,
    read: (node = server) => node.api("GET", `/rooms/${id}`),
    /** The host is in the room before whoever comes next. */
    open: async (options) => {
      const page = await visit(server, `/r/${id}`, { guest: host, ...options });
      await page.waitForFunction(
        () => document.querySelector("main:not(.glimpse) .stage[data-view], .host-console"),
        undefined,
        {
          polling: 20,
        },
      );
      return page;
    },
    join: async (name, options, node = server) =>
      visit(node, `/r/${id}`, { guest: await node.guest(name), ...options }),
  };
}

export async function startRace(...pages) {
  for (const page of pages) await click(page, "Ready");
  for (const page of pages) await playable(page);
}

export const figure = (page, name) => page.locator(`[data-figure=${name}]`).textContent();

export const heading = (page, name) => shows(page, page.getByRole("heading", { name }));

export async function choose(page, ...steps) {
  for (const step of steps) {
    await steady(page);
    await page
      .getByRole("dialog")
      .last()
      .getByRole("button", { name: step, exact: typeof step === "string" })
      .click();
  }
}

export async function fromMenu(page, ...steps) {
  await click(page, "Room menu");
  await choose(page, ...steps);
}

export async function say(page, text) {
  await page.getByRole("textbox", { name: /^Message/ }).fill(text);
  await page.keyboard.press("Enter");
}

/** Marks the page as one that is about to go, as the harness marks each that has gone into the browser's cache. */
export const expectLoad = (page) => page.evaluate(() => Object.assign(window, { departed: true }).departed);

export const hasLoaded = (page) =>
  page.evaluate(() => !window.departed && document.querySelector("main h1") !== null).catch(() => false);

/** Goes Back or Forward, and waits for a page that was loaded afresh. */
export async function travel(page, steps) {
  await expectLoad(page);
  await page.evaluate((steps) => void setTimeout(() => history.go(steps), 50), steps);
  await until(() => hasLoaded(page), "a page loaded afresh");
}

/** Whether all of an element lies within the window. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, left, bottom, right, height } = element.getBoundingClientRect();
    return height > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  });

export const marks = (board, layer) => board.evaluate((element, name) => element.marks(name), layer);

/**
 * A page whose sockets reach the real server through a relay. While `wire.up` or `wire.down` is false, messages
 * in that direction are held, until `flush` delivers them or a new socket makes them lost.
 * A held message that matches `wire.flushOn` flushes too. Each socket's `heard` lists the types that the server sent.
 */
export async function wiredPage(server, path, options) {
  const page = await newPage(server, options);
  const wire = { up: true, down: true, sockets: [], held: [] };
  wire.flush = () => {
    wire.up = wire.down = true;
    for (const deliver of wire.held.splice(0)) deliver();
  };
  // A wire that is held must not be got round.
  await page.route(/\/rooms\/\w+\/stream$/, (route) => route.abort());
  await page.routeWebSocket(/\/ws\//, (near) => {
    const far = near.connectToServer();
    Object.assign(wire, { up: true, down: true, held: [] });
    const heard = [];
    wire.sockets.push({ near, far, heard });
    const relay = (to, direction) => (message) => {
      if (direction === "down") heard.push(JSON.parse(message).t);
      if (wire[direction]) return to.send(message);
      wire.held.push(() => to.send(message));
      if (wire.flushOn?.test(message)) wire.flush();
    };
    near.onMessage(relay(far, "up"));
    far.onMessage(relay(near, "down"));
    // The server does not learn that the page has given up on a socket: it stays half open.
    near.onClose(() => {});
  });
  await page.goto(path);
  return { page, wire };
}

/** Opens the form for a way to play, from the front page. */
export async function chooseWay(page, name) {
  const tile = new RegExp(`^${name}`);
  if (["Alone", "Editor"].includes(name)) {
    await unfold(page);
    return click(page, tile);
  }
  await click(page, "With friends");
  await choose(page, tile);
}

/** Starts a room with the usual settings, from the front page. */
export async function startFromHome(page, name = "Together") {
  await chooseWay(page, name);
  await choose(page, "Start");
}

// Real servers and a real Chromium for the browser tests. Whatever is started here ends with the test file.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";
import { accessibilityFaults } from "./axe.js";
import { freePort } from "./ports.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = { width: 360, height: 700 };
export const SIDEWAYS = { width: 740, height: 330 };
export const DESKTOP = { width: 1280, height: 720 };
export const ALL_LOOKS = ["desktop-dark", "phone-light", "sideways-dark"];
/** A time-out that no test waits out. */
export const NEVER_MS = 600_000;
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

const children = new Set();
const folders = [];
const faults = [];
const closers = [];
let browser;
let built = process.env.LIGHTSOUT_TEST_BINARY;

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** Has `closePages` call a function, for what stands in for a page. */
export const closeWithPages = (close) => closers.push(close);

/** Closes every page, and fails if one threw or broke its content policy. Pass it to `afterEach`. */
export async function closePages() {
  for (const close of closers.splice(0)) close();
  for (const context of (await browser)?.contexts() ?? []) await context.close();
  assert.deepEqual(faults.splice(0), []);
}

/** Ends the browser and the servers. Pass it to `after`. */
export async function stopAll() {
  try {
    await closePages();
  } finally {
    await (await browser)?.close();
    browser = undefined;
    for (const child of children) child.kill("SIGKILL");
  }
}

/** Waits until `probe` gives something truthy, and returns that. */
export async function until(probe, what = String(probe), patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(25);
  }
}

/** Waits until `probe` gives `expected`, and fails with the difference. A probe may throw while its page is still being built. */
export async function eventually(probe, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  const look = async () => probe();
  for (;;) {
    const actual = await look().catch((error) => error);
    if (isDeepStrictEqual(actual, expected)) return;
    if (Date.now() >= deadline) assert.deepEqual(actual, expected);
    await sleep(25);
  }
}

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "lightsout-e2e-")));
  return folders.at(-1);
}

/** The server's binary: the one that make has built for all tests, or else one that is built here. */
export function binary() {
  if (!built) {
    built = join(ROOT, ".tools", "lightsout");
    execFileSync("go", ["build", "-buildvcs=false", "-o", built, "./cmd/lightsout"], { cwd: ROOT, stdio: "inherit" });
  }
  return built;
}

/** Starts a program that `stopAll` will end. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  children.add(child);
  child.output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (child.output += data));
  child.on("exit", () => children.delete(child));
  return child;
}

class Server {
  /** Among the flags may be an object with the time-outs of its rooms, as in `{ AbsenceMS: 2000 }`. */
  constructor(flags) {
    this.flags = flags.filter((flag) => typeof flag !== "object");
    this.waits = flags.find((flag) => typeof flag === "object") ?? {};
  }

  /** Starts the process, on the same address and store as before if it has run. */
  async start(program = binary()) {
    this.url ??= `http://127.0.0.1:${await freePort()}`;
    const args = ["serve", "--addr", new URL(this.url).host, "--ip-limits=false", ...this.flags];
    const child = launch(program, args, { env: { ...process.env, LIGHTSOUT_TEST_WAITS: JSON.stringify(this.waits) } });
    this.process = child;
    await until(() => {
      assert.equal(child.exitCode, null, child.output);
      return child.output.includes(this.url);
    }, "the server's URL");
    await until(async () => (await fetch(`${this.url}/readyz`)).ok, "the server to be ready");
    return this;
  }

  /** The folder of the embedded store, which a test may point elsewhere before the next start. */
  set data(folder) {
    this.flags[this.flags.indexOf("--data") + 1] = folder;
  }

  get data() {
    return this.flags[this.flags.indexOf("--data") + 1];
  }

  async stop(signal = "SIGKILL") {
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  /** Calls a route under /api/v1, which must succeed. */
  async api(method, path, body, token) {
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }

  guest(name) {
    return this.api("POST", "/players", { name });
  }
}

/** One node on the embedded store. */
export const startServer = (...flags) => new Server(["--data", scratchFolder(), ...flags]).start();

/** A redis-server's process, with its `url`. */
export async function startRedis() {
  const port = await freePort();
  const storage = ["--dir", scratchFolder(), "--save", "", "--appendonly", "yes"];
  const redis = launch("redis-server", ["--port", port, "--bind", "127.0.0.1", ...storage]);
  await until(() => redis.output.includes("Ready to accept"), "redis-server");
  return Object.assign(redis, { url: `redis://127.0.0.1:${port}` });
}

/** Two nodes on one redis-server, whose process is the list's `redis`. */
export async function startCluster(...flags) {
  const redis = await startRedis();
  const node = () => new Server(["--redis", redis.url, ...flags]).start();
  return Object.assign([await node(), await node()], { redis });
}

function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, "install Chromium, or set CHROMIUM to its path");
  return found;
}

/**
 * Fills the storage just before the server's first page runs. Playwright's `storageState` would open a blank document
 * of its own there, which has no icon, so that the whole Chromium would ask the server for /favicon.ico.
 */
async function preload(page, server, saved) {
  const { origin } = new URL(server.url);
  const script = await page.addInitScript(
    ([origin, text]) => {
      if (location.origin === origin) localStorage.lightsout ??= text;
    },
    [origin, JSON.stringify(saved)],
  );
  // Later loads must find what the page has left, even if that is nothing. The page may have closed by then.
  page.once("domcontentloaded", () => script.dispose().catch(() => {}));
}

/** A page takes no click for the frame in which it replaces the last one's picture, and a test is quicker than a person. */
function skipTransitions() {
  addEventListener("pageswap", ({ viewTransition }) => {
    viewTransition?.ready.catch(() => {});
    viewTransition?.skipTransition();
  });
}

/**
 * A page in a browser profile of its own. `guest` is who it already is, `saved` is the rest of its storage,
 * `scrollbars` take room as on a desktop, and other options go to Playwright's context. Motion is reduced unless
 * asked for, which spares the CPU. Service workers are blocked unless allowed, since `page.route` does not see
 * what they fetch.
 */
export async function newPage(server, { guest, saved, scrollbars = false, transitions = false, ...options } = {}) {
  browser ??= chromium.launch({
    executablePath: join(ROOT, "web/e2e/chromium.sh"),
    env: { ...process.env, CHROMIUM: findChromium() },
    args: ["--disable-gpu", "--mute-audio", "--enable-bfcache"],
    // Playwright's defaults would hide what these two do to a page.
    ignoreDefaultArgs: ["--hide-scrollbars", "--disable-back-forward-cache"],
  });
  const context = await (await browser).newContext({
    baseURL: server.url,
    viewport: DESKTOP,
    colorScheme: "dark",
    locale: "en-US",
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  await context.addInitScript(() => addEventListener("pagehide", () => Object.assign(window, { departed: true })));
  if (!transitions) await context.addInitScript(skipTransitions);
  const page = await context.newPage();
  if (guest || saved) await preload(page, server, { guest, ...saved });
  await (await context.newCDPSession(page)).send("Emulation.setScrollbarsHidden", { hidden: !scrollbars });
  return page;
}

/** A new page that has gone to `path`. */
export async function visit(server, path, options) {
  const page = await newPage(server, options);
  await page.goto(path);
  return page;
}

/** Playwright's own `goBack` fails if the page that it returns to reloads or leaves at once, as ours do. */
export const goBack = (page) => page.evaluate(() => void setTimeout(() => history.back()));

/**
 * Checks a screen with axe and for sideways scrolling, on a desktop in the dark theme and on a phone in the
 * light one. With SHOTS=1 it checks a phone held sideways too, and saves the pictures in e2e/shots.
 */
export async function checkScreen(page, name, looks = process.env.SHOTS ? ALL_LOOKS : ALL_LOOKS.slice(0, 2)) {
  const before = [page.viewportSize(), await page.evaluate(() => document.documentElement.dataset.theme)];
  const dress = async (size, theme) => {
    await page.setViewportSize(size);
    await page.evaluate(async (theme) => {
      document.documentElement.dataset.theme = theme;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }, theme);
  };
  for (const look of looks) {
    const [device, theme] = look.split("-");
    await dress({ desktop: DESKTOP, phone: PHONE, sideways: SIDEWAYS }[device], theme);
    if (process.env.SHOTS) {
      const fullPage = device !== "sideways" && !(await page.locator("dialog[open]").count());
      await page.screenshot({ path: join(ROOT, `web/e2e/shots/${name}-${look}.png`), fullPage });
    }
    const astray = (board) =>
      Math.abs(board.firstChild.getBoundingClientRect().x - board.getBoundingClientRect().x) > 2;
    assert.equal(
      await page.evaluate(`[...document.querySelectorAll("lights-board")].some(${astray})`),
      false,
      `a board of ${name} is drawn beside its place`,
    );
    // The page may still be filling itself in.
    await eventually(async () => (await accessibilityFaults(page)).map((fault) => `${name}, ${look}: ${fault}`), []);
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} is too wide, ${look}`,
    );
  }
  await dress(...before);
}

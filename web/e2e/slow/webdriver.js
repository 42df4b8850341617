// Firefox and WebKit, driven over plain WebDriver, since Playwright can drive only its own builds of them.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DESKTOP, launch, scratchFolder, until } from "../harness.js";
import { freePort } from "../ports.js";

const CONTROL = "\uE009";
/** What a click may meet while the page is still changing. Nothing has been clicked then. */
const NOT_YET = ["stale element reference", "element click intercepted", "element not interactable"];

const find = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

export const missingPrograms = ["firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb"].filter((name) => !find(name));

const groups = new Set();

/** Ends the drivers, with the browsers that they started. Pass it to `after`. */
export function stopBrowsers() {
  for (const { pid } of groups) process.kill(-pid, "SIGKILL");
  groups.clear();
}
process.prependListener("exit", stopBrowsers);
// A process group of its own does not hear the terminal's Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Starts a program in a process group and a home of its own. */
function launchApart(program, args, env) {
  const home = scratchFolder();
  const child = launch(program, args, {
    detached: true,
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1", ...env },
  });
  groups.add(child);
  return child.on("exit", () => groups.delete(child));
}

export async function startFirefox() {
  const driver = launchApart("geckodriver", ["--port=0", "--websocket-port=0"]);
  const [, port] = await until(() => /Listening on \S+:(\d+)\s/.exec(driver.output), "geckodriver");
  const prefs = { "network.dns.disabled": true, "ui.prefersReducedMotion": 1, "intl.accept_languages": "en" };
  const options = { binary: find("firefox-esr"), args: ["-headless"], prefs };
  return new Browser("Firefox", port).start({ "moz:firefoxOptions": options });
}

export async function startWebKit() {
  const size = `${DESKTOP.width}x${DESKTOP.height}x24`;
  const screen = launchApart("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]);
  const [, display] = await until(() => /^(\d+)\n/m.exec(screen.output), "Xvfb");
  const port = await freePort();
  launchApart("WebKitWebDriver", [`--port=${port}`], { DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" });
  await until(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => false), "WebKitWebDriver");
  return new Browser("WebKit", port).start({});
}

/** One window of one browser. */
class Browser {
  constructor(name, port) {
    this.name = name;
    this.url = `http://127.0.0.1:${port}/session`;
  }

  async #post(path, body = {}) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (response.ok) return value;
    throw Object.assign(new Error(`${this.name}, ${path}: ${value.error}: ${value.message}`), { code: value.error });
  }

  async start(capabilities) {
    const { sessionId } = await this.#post("", { capabilities: { alwaysMatch: capabilities } });
    this.url += `/${sessionId}`;
    await this.#post("/window/rect", DESKTOP);
    return this;
  }

  async visit(url) {
    await this.#post("/url", { url });
    await this.noteFaults();
  }

  /** From now on, notes what the page throws. */
  async noteFaults() {
    await this.evaluate(() => {
      window.faults = [];
      addEventListener("error", (event) => faults.push(event.message));
      addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
      addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
    });
  }

  async checkNoFaults() {
    assert.deepEqual(await this.evaluate(() => window.faults ?? []), [], `what ${this.name} threw`);
  }

  /** Calls a function in the page. */
  evaluate(code, ...args) {
    return this.#post("/execute/sync", { script: `return (${code})(...arguments)`, args });
  }

  /** Waits until all that has just appeared takes taps. */
  steady() {
    const isSteady = () => !document.querySelector(".shielded, .glimpse");
    return until(() => this.evaluate(isSteady), `a steady page in ${this.name}`);
  }

  /** Clicks the visible button with this label or text, once there is one. */
  click(name) {
    const locate = (name) =>
      [...document.querySelectorAll("button:enabled")].find(
        (button) => button.offsetWidth && (button.getAttribute("aria-label") ?? button.textContent).trim() === name,
      );
    return until(async () => {
      try {
        const found = await this.evaluate(locate, name);
        await this.steady();
        if (found) await this.#post(`/element/${Object.values(found)[0]}/click`);
        return found;
      } catch (error) {
        if (!NOT_YET.includes(error.code)) throw error;
      }
    }, `the button ${name} in ${this.name}`);
  }

  clickAt([x, y]) {
    const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 };
    const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    return this.#post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Waits until the text is on the screen, whatever invisible marks set a name in it apart. */
  sees(text) {
    const shown = (text) => {
      const holds = (element) => element.textContent.replace(/\p{Cf}/gu, "").includes(text);
      const innermost = (element) => holds(element) && ![...element.children].some(holds);
      return [...document.querySelectorAll("body *")].some((element) => element.offsetWidth && innermost(element));
    };
    return until(() => this.evaluate(shown, text), `"${text}" in ${this.name}`);
  }

  /** What Ctrl-V puts into a field, which needs no permission to read the clipboard. */
  async paste() {
    const field = await this.evaluate(() => {
      const field = document.createElement("input");
      (document.querySelector("dialog[open]") ?? document.body).append(field);
      field.focus();
      return field;
    });
    await this.#post(`/element/${Object.values(field)[0]}/value`, { text: `${CONTROL}v` });
    const text = await until(() => this.evaluate((field) => field.value, field), `a paste in ${this.name}`);
    await this.evaluate((field) => field.remove(), field);
    return text;
  }
}

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { checkScreen, closePages, newPage, startServer, stopAll, visit } from "./harness.js";
import { click } from "./play.js";
import { choose, heading } from "./rooms.js";

afterEach(closePages);
after(stopAll);

test("the language is the browser's until another is chosen, and only that one is loaded", async () => {
  const server = await startServer();
  const page = await newPage(server, { locale: "de-AT" });
  const loaded = [];
  page.on("request", (request) => loaded.push(...(/words\/\w+\/(\w+)/.exec(request.url())?.slice(1) ?? [])));
  await page.goto("/");
  await click(page, "Sprache");
  await checkScreen(page, "language");
  await choose(page, "English");
  await heading(page, "Turn off every light.");
  await page.goto("/learn");
  await heading(page, "One press, five lights");
  assert.deepEqual([loaded, await page.locator("html").getAttribute("lang")], [["de", "en", "en"], "en"]);
  await heading(await visit(server, "/", { locale: "ja" }), "Turn off every light.");

  const posix = await newPage(server);
  await posix.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["en-US@posix"] }));
  await posix.goto("/");
  await heading(posix, "Turn off every light.");
});

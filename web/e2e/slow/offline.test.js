// The offline copy across an upgrade, for which a second server is built.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { promisify } from "node:util";
import { closePages, ROOT, scratchFolder, startServer, stopAll, until, visit } from "../harness.js";
import { follow, winLevel } from "../levels.js";
import { sees } from "../play.js";

import { cutOff, isKept, keptFiles, PHONE_WITH_WORKER, startBalancer } from "../worker.js";

afterEach(closePages);
after(stopAll);

/** Builds the server with one sentence of the client changed. */
async function buildNextRelease() {
  const [folder, words] = [scratchFolder(), join(ROOT, "web/client/words/en/levels.js")];
  const [changed, overlay, program] = ["levels.js", "overlay.json", "lightsout"].map((name) => join(folder, name));
  writeFileSync(changed, readFileSync(words, "utf8").replace("Play level {n}", "Begin level {n}"));
  writeFileSync(overlay, JSON.stringify({ Replace: { [words]: changed } }));
  const flags = ["-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", program];
  await promisify(execFile)("go", ["build", ...flags, "./cmd/lightsout"], { cwd: ROOT });
  return program;
}

test("a new release replaces the copy by itself, and a half-done upgrade spoils nothing", async () => {
  const [old, next] = [await startServer(), await startServer()];
  await next.stop();
  await next.start(await buildNextRelease());
  let choose = () => old;
  const balancer = await startBalancer((path) => choose(path));
  const page = await visit(balancer, "/levels", PHONE_WITH_WORKER);
  await isKept(page);
  const oldFiles = await keptFiles(page);

  // The new worker asks for its script, and at a later try for its page, and an old node answers. A try begins with sw.js.
  let stale = "none";
  for (const file of ["/pages/offline.js", "/offline"]) {
    let answered = false;
    choose = (path) => {
      if (path === "/sw.js") stale = file;
      answered ||= stale === file && path.endsWith(file);
      return path.endsWith(stale) ? old : next;
    };
    await page.reload();
    await sees(page, "Begin level 1");
    await until(() => answered);
    await until(() => page.evaluate(async () => !(await navigator.serviceWorker.getRegistration()).installing));
    assert.deepEqual(await keptFiles(page), oldFiles);
  }
  await cutOff(old, page);
  choose = () => old;
  await page.reload();
  await sees(page, "Play level 1");

  choose = () => next;
  await page.reload();
  await sees(page, "Begin level 1");
  await isKept(page);
  await cutOff(next, page);
  await page.reload();
  await follow(page, "Begin level 1");
  await winLevel(page, 1);
});

// The site in examples/site.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { launch, ROOT, scratchFolder, startRedis, until } from "./harness.js";
import { sees } from "./play.js";
import { freePort } from "./ports.js";

/** Two copies of the site, which share a Redis and a folder, under the first one's address. */
export async function startSite() {
  const [data, redis] = [scratchFolder(), await startRedis()];
  const program = join(data, "site");
  await promisify(execFile)("go", ["build", "-buildvcs=false", "-o", program, "./examples/site"], { cwd: ROOT });
  const nodes = [{ url: `http://127.0.0.1:${await freePort()}` }, { url: `http://127.0.0.1:${await freePort()}` }];
  for (const node of nodes) {
    const flags = { addr: new URL(node.url).host, url: nodes[0].url, data, redis: redis.url };
    node.process = launch(
      program,
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
    );
    await until(async () => (await fetch(`${node.url}/game/readyz`).catch(() => undefined))?.ok, "the site");
  }
  return { nodes, results: () => readdirSync(join(data, "winners")) };
}

export async function signIn(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Sign in" }).click();
  await sees(page, `Hello, ${name}`);
}

export const frameOf = async (page) => (await page.locator("iframe").elementHandle()).contentFrame();

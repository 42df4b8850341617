// The real programs that stand around a game on the internet: proxies, and an authority for certificates.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { launch, ROOT, scratchFolder, until } from "../harness.js";
import { freePort } from "../ports.js";

const tool = (name) =>
  [join(ROOT, ".tools", "bin"), ...process.env.PATH.split(delimiter)]
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A test's options, which skip it outside CI if a program is missing. */
export function needing(...names) {
  const missing = names.find((name) => !tool(name));
  return { skip: missing && process.env.CI !== "true" && `${missing} is missing: run .ci/install-tools` };
}

const answers = (url) => until(() => fetch(url, { redirect: "manual" }).catch(() => undefined), url);

/** Runs a Caddyfile, which must begin with its global options, on loopback alone. */
export async function startCaddy(url, config, env = {}) {
  const home = scratchFolder();
  writeFileSync(join(home, "Caddyfile"), config.replace(/^\{\n/m, "{\nadmin off\ndefault_bind 127.0.0.1\n"));
  launch(tool("caddy"), ["run"], { cwd: home, env: { HOME: home, ...env } });
  await answers(url);
}

/** Runs the inside of a server block. */
export async function startNginx(url, block) {
  const home = scratchFolder();
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${home}/${kind};`,
  );
  const http = `access_log off; ${folders.join(" ")} server { listen ${new URL(url).host};\n${block} }`;
  writeFileSync(
    join(home, "nginx.conf"),
    `daemon off; master_process off; pid ${home}/pid; events {} http { ${http} }`,
  );
  launch(tool("nginx"), ["-p", home, "-e", "stderr", "-c", join(home, "nginx.conf")]);
  await answers(url);
}

/** The body at a URL, or nothing unless its server has a certificate from the authority `ca`. */
export const getTrusting = (ca, url) =>
  new Promise((resolve) =>
    get(url, { ca, agent: false, family: 4 }, (answer) => resolve(text(answer))).on("error", () => resolve(undefined)),
  );

/** Pebble, whose challenges go to two ports of localhost in place of 80 and 443. `flags` make a node ask it. */
export async function startPebble(httpPort, tlsPort) {
  const home = scratchFolder();
  const [certificate, privateKey, config] = ["cert.pem", "key.pem", "pebble.json"].map((name) => join(home, name));
  const own =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pebble -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...own.split(" "), "-out", certificate, "-keyout", privateKey], { stdio: "pipe" });
  const [listenAddress, managementListenAddress] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const pebble = { listenAddress, managementListenAddress, certificate, privateKey, httpPort, tlsPort };
  writeFileSync(config, JSON.stringify({ pebble }));
  const env = { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" };
  const child = launch(tool("pebble-ari"), ["-config", config], { env });
  const ca = readFileSync(certificate);
  await until(() => getTrusting(ca, `https://${listenAddress}/dir`), "Pebble");
  return {
    root: await until(() => getTrusting(ca, `https://${managementListenAddress}/roots/0`), "Pebble's root"),
    flags: ["--domain=localhost", `--acme-url=https://${listenAddress}/dir`, `--acme-ca=${certificate}`],
    issued: () => child.output.split("Issued certificate serial").length - 1,
  };
}

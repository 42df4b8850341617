// Loopback ports for the programs that tests start.
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/** The kernel hands out no port in this range by itself. */
const [FIRST, END] = [12_000, 32_000];
const TRIES = 1000;

const listens = (socket) =>
  once(socket, "listening").then(
    () => true,
    () => false,
  );

/**
 * Reserves a port until the test file ends, so that a server can restart on it. Holding the same UDP port keeps other
 * tests off it, in any process.
 */
export async function freePort() {
  for (let i = 0; i < TRIES; i++) {
    const port = randomInt(FIRST, END);
    const claim = createSocket("udp4").bind(port, "127.0.0.1").unref();
    if ((await listens(claim)) && (await canListen(port))) return port;
    claim.close();
  }
  throw new Error("no port is free");
}

async function canListen(port) {
  const listener = createServer().listen(port, "127.0.0.1");
  const listening = await listens(listener);
  await new Promise((resolve) => listener.close(resolve));
  return listening;
}

// A TCP relay that stands for a phone's link: every connection pays for its handshake, and all share one line.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const PACKET_BYTES = 1460;

/** One direction of the line. Its senders take turns, a packet each. */
function line(delayMs, bytesPerMs) {
  const turns = [];
  let freeAt = 0;
  const pump = () => {
    while (turns.length > 0 && freeAt <= performance.now()) {
      const sender = turns.shift();
      const { bytes, queuedAt } = sender.packets.shift();
      if (sender.packets.length > 0) turns.push(sender);
      freeAt = Math.max(freeAt, queuedAt) + (bytes?.length ?? 0) / bytesPerMs;
      sender.arriving.push(bytes);
      const arrive = () => {
        const next = sender.arriving.shift();
        if (next) sender.to.write(next);
        else sender.to.end();
      };
      setTimeout(arrive, freeAt + delayMs - performance.now());
    }
  };
  setInterval(pump, 1).unref();
  return (from, to) => {
    const sender = { to, packets: [], arriving: [] };
    const queue = (bytes) => sender.packets.push({ bytes, queuedAt: performance.now() }) === 1 && turns.push(sender);
    from.on("data", (data) => {
      for (let at = 0; at < data.length; at += PACKET_BYTES) queue(data.subarray(at, at + PACKET_BYTES));
    });
    from.on("end", () => queue(undefined));
  };
}

/** TCP's slow start and lost packets are left out. `cut` closes every connection, as the time between two visits does. */
export async function startDistantLink(server, { roundTripMs, bitsPerSecond }) {
  const [up, down] = [0, 1].map(() => line(roundTripMs / 2, bitsPerSecond / 8000));
  const sockets = new Set();
  const relay = createServer({ noDelay: true, allowHalfOpen: true }, (near) => {
    const far = connect({ port: new URL(server.url).port, host: "127.0.0.1", noDelay: true, allowHalfOpen: true });
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    }
    down(far, near);
    setTimeout(() => up(near, far), roundTripMs);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${relay.address().port}`, cut };
}

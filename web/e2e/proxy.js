// A reverse proxy that serves the game under a path, and whose connections can be cut.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { startServer } from "./harness.js";

/** Starts a server too, which knows its address there. `strays` lists the requests that missed the path. */
export async function startBehindProxy(base) {
  const [strays, sockets] = [[], new Set()];
  const inner = ({ url }) => (url.startsWith(`${base}/`) ? url.slice(base.length) : strays.push(url) && "/nowhere");
  const proxy = createServer((from, back) => {
    const { method, headers } = from;
    const onward = request({ host: "127.0.0.1", port, path: inner(from), method, headers }, (answer) =>
      answer.pipe(back.writeHead(answer.statusCode, answer.headers)),
    );
    from.pipe(onward.on("error", () => back.destroy()));
  });
  proxy.on("upgrade", (from, near) => {
    const far = connect(port, "127.0.0.1");
    const lines = Object.entries(from.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${inner(from)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one);
      one.on("error", () => {}).on("close", () => sockets.delete(one) && other.destroy());
      one.pipe(other);
    }
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const server = await startServer("--public-url", url + base);
  const { port } = new URL(server.url);
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { url, server, strays, cut };
}

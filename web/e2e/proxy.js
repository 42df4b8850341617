// A reverse proxy that serves the game under a path, and whose connections can be cut.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

/** `strays` lists the requests that missed the path. */
export async function startProxy(server, base) {
  const { port } = new URL(server.url);
  const [strays, sockets] = [[], new Set()];
  const inner = ({ url }) => (url.startsWith(`${base}/`) ? url.slice(base.length) : strays.push(url) && "/nowhere");
  const proxy = createServer((from, back) => {
    const { method, headers } = from;
    const onward = request({ host: "127.0.0.1", port, path: inner(from), method, headers }, async (answer) => {
      if (!answer.headers["content-type"]?.startsWith("text/html"))
        return answer.pipe(back.writeHead(answer.statusCode, answer.headers));
      // The server knows no base path yet, so its shell is given one here. The client finds it from its own address.
      const html = (await text(answer)).replaceAll('"/assets/', `"${base}/assets/`);
      back
        .writeHead(answer.statusCode, {
          ...answer.headers,
          "content-length": Buffer.byteLength(html),
          "transfer-encoding": [],
        })
        .end(html);
    });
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
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${proxy.address().port}`, strays, cut };
}

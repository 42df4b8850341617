// A school's proxy, through which a browser sends everything, and which lets no WebSocket through.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { closeWithPages } from "./harness.js";

/** Answers an upgrade as a server would, and then says nothing. */
function swallow(socket) {
  socket.write("HTTP/1.1 200 OK\r\n\r\n");
  socket.once("data", (upgrade) => {
    const key = /Sec-WebSocket-Key: (\S+)/.exec(upgrade)[1];
    const accept = createHash("sha1").update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
    const headers = `Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}`;
    socket.write(`HTTP/1.1 101 Switching Protocols\r\n${headers}\r\n\r\n`);
  });
}

/**
 * Gives requests to the nodes in turn, and to the next if one has gone. `streamNode` is the one with the newest stream,
 * `afterPost` is called once as the next press is taken, and `cut` ends every connection.
 */
export async function startFilter(nodes, { sockets = "refuses", streams = true } = {}) {
  const filter = { urls: [], posted: new Set() };
  let turn = 0;
  const pass = (from, body, back) => {
    const node = nodes[turn++ % nodes.length];
    const { pathname, search } = new URL(from.url);
    const onward = request(node.url + pathname + search, { method: from.method, headers: from.headers, agent: false });
    onward.on("response", (answer) => {
      if (pathname.endsWith("/stream") && from.method === "GET") filter.streamNode = node;
      if (pathname.endsWith("/v1/stream")) filter.posted.add(node);
      if (body.includes('"t":"press"')) {
        const { afterPost } = filter;
        filter.afterPost = undefined;
        afterPost?.();
      }
      answer.on("error", () => back.destroy()).pipe(back.writeHead(answer.statusCode, answer.headers));
    });
    onward.on("error", ({ code }) =>
      code === "ECONNREFUSED" && !back.destroyed ? pass(from, body, back) : back.destroy(),
    );
    back.once("close", () => onward.destroy());
    onward.end(body);
  };
  const proxy = createServer(async (from, back) => {
    filter.urls.push(from.url);
    if (!streams && from.url.endsWith("/stream")) back.writeHead(403).end();
    else pass(from, Buffer.concat(await from.toArray().catch(() => [])), back);
  });
  proxy.on("connect", (_, socket) => {
    socket.on("error", () => {}).unref();
    if (sockets === "swallows") swallow(socket);
    else socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const cut = () => proxy.closeAllConnections();
  closeWithPages(() => proxy.close().closeAllConnections());
  return Object.assign(filter, { url: `http://127.0.0.1:${proxy.address().port}`, cut });
}

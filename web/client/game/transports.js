// The two ways to carry a room's messages. All else is the same for both.

import { ApiError, api } from "../lib/api.js";
import { takeEarly } from "../lib/head-start.js";
import { url } from "../lib/paths.js";

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(text: string) => void} onMessage
 * @property {(closing: { code?: number, reason?: string }) => void} onClose as a WebSocket's
 */

/** @typedef {{ send: (message: object) => void, close: () => void }} Connection after `close` its listener hears nothing */
/** @typedef {(room: string, listener: Listener) => Connection} Transport */

/** @type {Transport} */
export function webSocket(room, { onOpen, onMessage, onClose }) {
  const address = location.origin.replace(/^http/, "ws") + url(`/ws/${room}`);
  const socket = earlySocket(address) ?? new WebSocket(address);
  if (socket.readyState === WebSocket.OPEN) queueMicrotask(() => socket.onopen && onOpen());
  socket.onopen = onOpen;
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = onClose;
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    close: () => Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close(),
  };
}

/** The server waits 10 s for a hello. */
const EARLY_SOCKET_MS = 6000;

/** @param {string} address */
function earlySocket(address) {
  const socket = takeEarly("socket");
  if (socket?.url === address && socket.readyState <= WebSocket.OPEN && performance.now() < EARLY_SOCKET_MS)
    return socket;
  socket?.close();
  return undefined;
}

/** A post holds 16 KiB, and a character takes up to three bytes. */
const MAX_POST_LENGTH = 5000;
const POST_TRIES = 3;
/** Events may go on arriving, so nothing else would notice that a post's answer is lost. */
const POST_MS = 4000;

/** @type {Transport} Server-sent events, and posts that any node may take. Each post waits for the last, to keep their order. */
export function eventStream(room, { onOpen, onMessage, onClose }) {
  const source = new EventSource(url(`/api/v1/rooms/${room}/stream`));
  /** @type {object[]} */
  const waiting = [];
  let [handle, n, pong, posting, closed] = ["", 0, false, false, false];

  const close = () => {
    source.close();
    closed = true;
  };
  /** @param {{ code?: number, reason?: string }} how */
  const end = (how) => {
    if (closed) return;
    close();
    onClose(how);
  };

  /** @param {object} body which the server takes once, however often it comes */
  async function post(body, tries = POST_TRIES) {
    try {
      await api("POST", "/stream", { body, signal: AbortSignal.timeout(POST_MS) });
    } catch (error) {
      if (error instanceof ApiError && error.passing && tries > 1 && !closed) await post(body, tries - 1);
      // A stream that the server has closed still has its reason on the way.
      else if (!(error instanceof ApiError && error.code === "not_found")) end({});
    }
  }

  async function flush() {
    if (posting) return;
    posting = true;
    while (!closed && (waiting.length > 0 || pong)) {
      const body = { handle, n: ++n, messages: takeFitting(waiting), pong };
      pong = false;
      await post(body);
    }
    posting = false;
  }

  source.addEventListener("handle", ({ data }) => {
    handle = data;
    onOpen();
  });
  source.addEventListener("ping", () => {
    pong = true;
    flush();
  });
  source.addEventListener("close", ({ data }) => end(JSON.parse(data)));
  source.onmessage = ({ data }) => onMessage(data);
  source.onerror = () => end({});
  return {
    send(message) {
      waiting.push(message);
      flush();
    },
    close,
  };
}

/** @param {object[]} messages loses those that are given back, which are at least one */
function takeFitting(messages) {
  let length = 0;
  const over = messages.findIndex((message) => {
    length += JSON.stringify(message).length + 1;
    return length > MAX_POST_LENGTH;
  });
  return messages.splice(0, over < 0 ? messages.length : Math.max(1, over));
}

// Package socket carries messages over one WebSocket so that no sender ever waits for it. It bounds what a
// peer may send and what may pile up for it, and drops a peer that has gone silent.
package socket

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
)

const (
	// A press fits the read buffer, and longer messages pass it by. Any control frame fits the write buffer.
	readBufferBytes  = 128
	writeBufferBytes = 128
	// kernelBufferBytes keeps a peer that stops reading from holding megabytes of the kernel's memory.
	kernelBufferBytes = 128 << 10

	defaultStall = 15 * time.Second
)

// Timing holds a socket's periods. A zero field is the protocol's value.
type Timing struct {
	// Patience is a spectator's by default.
	Patience Patience
	// Stall is how long a peer may take none of what waits for it.
	Stall time.Duration
}

// Accept upgrades the request, whose origin the caller has checked. On failure the caller answers.
func Accept(w http.ResponseWriter, r *http.Request, timing Timing) (*Conn, error) {
	// The hello comes on top of the first burst.
	c := &Conn{limiter: *rate.NewLimiter(protocol.MessagesPerSecond, protocol.MessageBurst+1)}
	c.wire.stall = cmp.Or(timing.Stall, defaultStall)
	c.wire.owner = c
	ws, err := websocket.Accept(hijacker{w, &c.wire}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived:     func(context.Context, []byte) bool { return c.admit() },
		OnPongReceived:     func(context.Context, []byte) { c.admitPong() },
	})
	if err != nil {
		return nil, err
	}
	// Read enforces the limit itself, to close in a way that the peer is sure to see.
	ws.SetReadLimit(-1)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ws = ws
	c.liveness.start(cmp.Or(timing.Patience, ForSpectators), uptime())
	c.timer = time.AfterFunc(c.liveness.wait, c.checkLiveness)
	return c, nil
}

// hijacker hands the library our wire and small buffers, in place of net/http's 8 KiB.
type hijacker struct {
	http.ResponseWriter
	wire *wire
}

// WriteHeader and Write drop the library's refusals, which are plain text.
func (h hijacker) WriteHeader(status int) {
	if status == http.StatusSwitchingProtocols {
		h.ResponseWriter.WriteHeader(status)
	}
}

// WriteHeaderNow is for a router that holds the status back until it is called, as Gin does. The library looks for it.
func (h hijacker) WriteHeaderNow() {
	for w := h.ResponseWriter; ; {
		switch inner := w.(type) {
		case interface{ WriteHeaderNow() }:
			inner.WriteHeaderNow()
			return
		case interface{ Unwrap() http.ResponseWriter }:
			w = inner.Unwrap()
		default:
			return
		}
	}
}

func (hijacker) Write(p []byte) (int, error) { return len(p), nil }

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := beneathTLS(conn).(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBufferBytes) // only a bound; the socket works without it
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	h.wire.attach(conn, bytes.Clone(early))
	return h.wire, bufio.NewReadWriter(bufio.NewReaderSize(h.wire, readBufferBytes), bufio.NewWriterSize(h.wire, writeBufferBytes)), nil
}

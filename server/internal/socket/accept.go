package socket

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

const (
	// A press fits the read buffer, and longer messages pass it by. Any control frame fits the write buffer.
	readBufferBytes  = 128
	writeBufferBytes = 128
	// kernelBufferBytes keeps a peer that stops reading from holding megabytes of the kernel's memory.
	kernelBufferBytes = 128 << 10
)

// Accept upgrades the request, whose origin the caller has checked. On failure the caller answers.
func Accept(w http.ResponseWriter, r *http.Request, timing Timing) (*Conn, error) {
	t := new(webSocket)
	c := newConn(t)
	t.stall = cmp.Or(timing.Stall, defaultStall)
	t.owner = c
	ws, err := websocket.Accept(hijacker{w, &t.wire}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived: func(context.Context, []byte) bool {
			t.sinceMessage.Store(0)
			return c.admit()
		},
		OnPongReceived: func(context.Context, []byte) {
			t.sinceMessage.Store(0)
			c.admitPong()
		},
	})
	if err != nil {
		return nil, err
	}
	// Read enforces the limit itself, to close in a way that the peer is sure to see.
	ws.SetReadLimit(-1)
	t.library = ws
	c.watch(timing)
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

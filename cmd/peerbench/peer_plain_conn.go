//go:build linux

package main

import (
	"bufio"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	// peerBufferBytes holds a press or its delta, in place of the libraries' 4 KiB.
	peerBufferBytes   = 128
	plainWriteTimeout = 10 * time.Second
)

// plainConn lies under the plain peer's WebSocket. It joins the frames of a batch into one system call, and
// bounds the time of a write. The library calls Write from one goroutine at a time.
type plainConn struct {
	net.Conn
	// more says that another frame follows at once.
	more     atomic.Bool
	held     []byte
	deadline time.Time
}

func (c *plainConn) Write(frame []byte) (int, error) {
	data := frame
	if more := c.more.Load(); more || len(c.held) > 0 {
		if c.held = append(c.held, frame...); more {
			return len(frame), nil
		}
		data, c.held = c.held, c.held[:0]
	}
	// Moving the deadline costs a timer's update, so it moves at most once a second.
	if time.Until(c.deadline) < plainWriteTimeout-time.Second {
		c.deadline = time.Now().Add(plainWriteTimeout)
		_ = c.SetWriteDeadline(c.deadline) // on a closed connection the write fails too
	}
	if _, err := c.Conn.Write(data); err != nil {
		return 0, err
	}
	return len(frame), nil
}

// plainHijacker hands the library a plainConn with small buffers.
type plainHijacker struct {
	http.ResponseWriter
	conn *plainConn
}

// Hijack drops what net/http has read ahead, which is nothing: a client sends no frame before the handshake's answer.
func (h plainHijacker) Hijack() (_ net.Conn, _ *bufio.ReadWriter, err error) {
	h.conn.Conn, _, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.conn, bufio.NewReadWriter(bufio.NewReaderSize(h.conn, peerBufferBytes), bufio.NewWriterSize(h.conn, peerBufferBytes)), err
}

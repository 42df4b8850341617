//go:build linux

package main

import (
	"bufio"
	"bytes"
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
		c.held = append(c.held, frame...)
		if more {
			return len(frame), nil
		}
		data = c.held
		c.held = c.held[:0]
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

func (h plainHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn.Conn = conn
	// net/http may have read past the request. The library keeps what the reader has buffered, and then reads the connection.
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	reader := bufio.NewReaderSize(bytes.NewReader(early), max(peerBufferBytes, len(early)))
	_, err = reader.Peek(len(early))
	return h.conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.conn, peerBufferBytes)), err
}

//go:build unix

package socket

import (
	"errors"
	"io"
	"net"
	"syscall"
)

// eager makes a TCP connection's system calls itself, so that a write need not wait.
type eager struct {
	raw                       syscall.RawConn
	attemptWrite, attemptRead func(fd uintptr) bool

	data    []byte
	written int

	space   []byte
	filled  int
	readErr error
}

func (e *eager) attach(conn net.Conn) {
	// Any other connection may wrap its bytes, as TLS on a listener of another program does, and is left to the draining goroutine.
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	e.raw, _ = tcp.SyscallConn()
	e.attemptWrite = func(fd uintptr) bool {
		e.written, _ = writeNow(fd, e.data)
		return true
	}
	e.attemptRead = func(fd uintptr) bool {
		e.filled, e.readErr = readNow(fd, e.space)
		return !errors.Is(e.readErr, syscall.EAGAIN)
	}
}

// write writes as much as the kernel takes at once. It leaves any error for the waiting write that follows to find.
func (e *eager) write(data []byte) int {
	if e.raw == nil {
		return 0
	}
	e.data, e.written = data, 0
	_ = e.raw.Write(e.attemptWrite)
	e.data = nil
	return max(e.written, 0)
}

// read is conn.Read.
func (e *eager) read(conn net.Conn, p []byte) (int, error) {
	if e.raw == nil || len(p) == 0 {
		return conn.Read(p)
	}
	e.space = p
	err := e.raw.Read(e.attemptRead)
	e.space = nil
	switch {
	case err != nil:
		return 0, err
	case e.readErr != nil:
		return conn.Read(p) // which retries what can be retried, and words the rest
	case e.filled == 0:
		return 0, io.EOF
	default:
		return e.filled, nil
	}
}

//go:build unix

package socket

import (
	"net"
	"syscall"
)

// eagerWriter writes as much as the kernel takes at once, without waiting.
type eagerWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool
	data    []byte
	written int
}

func (e *eagerWriter) attach(conn net.Conn) {
	// Any other connection may wrap its bytes, as TLS does, and is left to the draining goroutine.
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	e.raw, _ = tcp.SyscallConn()
	e.attempt = func(fd uintptr) bool {
		e.written, _ = syscall.Write(int(fd), e.data)
		return true
	}
}

// write leaves any error for the waiting write that follows to find.
func (e *eagerWriter) write(data []byte) int {
	if e.raw == nil {
		return 0
	}
	e.data, e.written = data, 0
	_ = e.raw.Write(e.attempt)
	e.data = nil
	return max(e.written, 0)
}

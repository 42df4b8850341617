package socket

import (
	"crypto/tls"
	"net"
	"sync/atomic"
	"time"
)

// ListenTLS is tls.NewListener, for sockets that write without waiting. TLS cannot resume a write that stopped
// halfway, so the wire goes beneath it, and keeps the encrypted bytes that the kernel does not take.
func ListenTLS(inner net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(divertingListener{inner}, config)
}

type divertingListener struct{ net.Listener }

func (l divertingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &divertible{Conn: conn}, nil
}

// divertible is a connection beneath TLS, whose reads and writes go through a wire once it has become a socket.
type divertible struct {
	net.Conn
	wire atomic.Pointer[wire]
}

func (d *divertible) Read(p []byte) (int, error) {
	if w := d.wire.Load(); w != nil {
		return w.eager.read(d.Conn, p)
	}
	return d.Conn.Read(p)
}

func (d *divertible) Write(p []byte) (int, error) {
	if w := d.wire.Load(); w != nil {
		return w.collect(p)
	}
	return d.Conn.Write(p)
}

// SetWriteDeadline leaves a socket's deadlines to its wire.
func (d *divertible) SetWriteDeadline(t time.Time) error {
	if d.wire.Load() != nil {
		return nil
	}
	return d.Conn.SetWriteDeadline(t)
}

// beneathTLS gives the connection that carries the bytes.
func beneathTLS(conn net.Conn) net.Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	if diverted, ok := conn.(*divertible); ok {
		conn = diverted.Conn
	}
	return conn
}

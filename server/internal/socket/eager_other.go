//go:build !unix

package socket

import "net"

// eager writes nothing where a write cannot be kept from waiting, so a goroutine does all of it.
type eager struct{}

func (*eager) attach(net.Conn) {}

func (*eager) write([]byte) int { return 0 }

func (*eager) read(conn net.Conn, p []byte) (int, error) { return conn.Read(p) }

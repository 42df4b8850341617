//go:build !unix

package socket

import "net"

// eagerWriter writes nothing where a write cannot be kept from waiting, so a goroutine does all of it.
type eagerWriter struct{}

func (*eagerWriter) attach(net.Conn) {}

func (*eagerWriter) write([]byte) int { return 0 }

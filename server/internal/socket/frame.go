package socket

import (
	"encoding/binary"
	"math"
)

// Frame is one message: a head that is this socket's own, and a body that many may share. Neither is
// changed once queued.
type Frame struct{ Head, Body []byte }

func (f Frame) size() int { return len(f.Head) + len(f.Body) }

// The first bytes of unfragmented frames, and the marks of a longer length, from RFC 6455.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	length16   = 126
	length64   = 127
)

// appendTo adds the message as it goes on the wire. The library's own writer takes several locks for each
// message, which was a quarter of the cost of a large audience.
func (f Frame) appendTo(data []byte) []byte {
	switch size := f.size(); {
	case size < length16:
		data = append(data, textFrame, byte(size))
	case size <= math.MaxUint16:
		data = binary.BigEndian.AppendUint16(append(data, textFrame, length16), uint16(size))
	default:
		data = binary.BigEndian.AppendUint64(append(data, textFrame, length64), uint64(size))
	}
	return append(append(data, f.Head...), f.Body...)
}

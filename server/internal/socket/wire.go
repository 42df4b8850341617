package socket

import (
	"encoding/binary"
	"errors"
	"math"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

const (
	// maxBytesBetweenMessages stops a peer that sends endless empty fragments, which no rate would count.
	maxBytesBetweenMessages = 16 * protocol.MaxMessageBytes
	drainChunkBytes         = 32 << 10
)

// wire is the connection as the WebSocket library sees it. Its Write never waits, so whoever has a frame
// can send it, and a socket needs no writing goroutine until its peer falls behind.
type wire struct {
	net.Conn
	owner *Conn
	stall time.Duration
	eager eager

	// early belongs to whoever holds the library's read lock.
	early []byte
	// sinceMessage is reset outside that lock, while a closing handshake may be reading.
	sinceMessage atomic.Int64

	mu sync.Mutex
	// unsent is nil when empty, so that an idle socket holds no buffer.
	unsent *[]byte
	// closed is set by the close frame, which no message may follow.
	closed bool
	// draining is held for the whole of a drain, so that two never interleave their bytes.
	draining sync.Mutex
	behind   bool
}

var wireBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (w *wire) attach(conn net.Conn, early []byte) {
	w.Conn, w.early = conn, early
	w.eager.attach(conn)
}

func (w *wire) Read(p []byte) (int, error) {
	if len(w.early) > 0 {
		n := copy(p, w.early)
		w.early = w.early[n:]
		return n, nil
	}
	if w.sinceMessage.Load() > maxBytesBetweenMessages && !w.owner.Ended() {
		w.owner.abort(EndedTooLarge)
	}
	n, err := w.eager.read(w.Conn, p)
	w.sinceMessage.Add(int64(n))
	return n, err
}

func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// The library writes only control frames, each in one piece.
	w.closed = w.closed || len(p) > 0 && p[0] == closeFrame
	buffer := w.buffer()
	*buffer = append(*buffer, p...)
	if !w.behind && !w.pushLocked() {
		go w.drain()
	}
	return len(p), nil
}

func (w *wire) buffer() *[]byte {
	if w.unsent == nil {
		w.unsent = wireBuffers.Get().(*[]byte)
	}
	return w.unsent
}

// send writes messages, and reports whether the kernel took everything. If not, the caller must drain.
// It frames them itself: a server's frame is only a length, and the library's locks cost a fifth of a write.
func (w *wire) send(frames []Frame) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return true
	}
	buffer := w.buffer()
	for _, frame := range frames {
		*buffer = append(append(appendHeader(*buffer, frame.size()), frame.Head...), frame.Body...)
	}
	return !w.behind && w.pushLocked()
}

// The first byte of a whole frame (RFC 6455, section 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
)

func appendHeader(to []byte, size int) []byte {
	const twoBytes, eightBytes = 126, 127
	switch {
	case size < twoBytes:
		return append(to, textFrame, byte(size))
	case size <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(to, textFrame, twoBytes), uint16(size))
	default:
		return binary.BigEndian.AppendUint64(append(to, textFrame, eightBytes), uint64(size))
	}
}

func (w *wire) pushLocked() bool {
	data := *w.unsent
	if n := w.eager.write(data); n < len(data) {
		*w.unsent, w.behind = data[:copy(data, data[n:])], true
		return false
	}
	recycle(w.unsent)
	w.unsent = nil
	return true
}

func recycle(buffer *[]byte) {
	*buffer = (*buffer)[:0]
	wireBuffers.Put(buffer)
}

// drain waits until the peer has taken everything, or drops it if it stalls.
func (w *wire) drain() {
	w.draining.Lock()
	defer w.draining.Unlock()
	for {
		w.mu.Lock()
		buffer := w.unsent
		w.unsent, w.behind = nil, buffer != nil
		w.mu.Unlock()
		if buffer == nil {
			return
		}
		if err := w.writeAll(*buffer); errors.Is(err, os.ErrDeadlineExceeded) {
			w.owner.abort(string(protocol.Slow))
		} else if err != nil {
			w.owner.abort(EndedByPeer)
		}
		recycle(buffer)
	}
}

func (w *wire) writeAll(data []byte) error {
	for len(data) > 0 {
		if err := w.SetWriteDeadline(time.Now().Add(w.stall)); err != nil {
			return err
		}
		n, err := w.Conn.Write(data[:min(len(data), drainChunkBytes)])
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return w.SetWriteDeadline(time.Time{})
}

// Close lets the library's last frame leave first, where writes are not eager.
func (w *wire) Close() error {
	w.mu.Lock()
	behind := w.behind
	w.mu.Unlock()
	if behind {
		timer := time.AfterFunc(closeGrace, w.sever)
		defer timer.Stop()
		w.drain()
	}
	return w.Conn.Close()
}

func (w *wire) sever() { _ = w.Conn.Close() }

package socket

import (
	"crypto/tls"
	"errors"
	"io"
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
	// secure is set if the wire lies beneath TLS. Conn is then the bare connection.
	secure *tls.Conn

	// early belongs to whoever holds the library's read lock.
	early []byte
	// sinceMessage is reset outside that lock, while a closing handshake may be reading.
	sinceMessage atomic.Int64

	// framing is held while whole frames are written. closing is set from the close frame on, which no message may follow.
	framing sync.Mutex
	closing bool

	mu sync.Mutex
	// unsent is nil when empty, so that an idle socket holds no buffer.
	unsent *[]byte
	// held makes collect keep its bytes, so that several TLS records leave in one system call.
	held bool
	// draining is held for the whole of a drain, so that two never interleave their bytes.
	draining sync.Mutex
	behind   bool
}

var wireBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (w *wire) attach(conn net.Conn, early []byte) {
	w.Conn, w.early = conn, early
	if secure, ok := conn.(*tls.Conn); ok {
		if diverted, ok := secure.NetConn().(*divertible); ok {
			w.Conn, w.secure = diverted.Conn, secure
			diverted.wire.Store(w)
		}
	}
	w.eager.attach(w.Conn)
}

func (w *wire) Read(p []byte) (n int, err error) {
	if len(w.early) > 0 {
		n = copy(p, w.early)
		w.early = w.early[n:]
		return n, nil
	}
	if w.sinceMessage.Load() > maxBytesBetweenMessages && !w.owner.Ended() {
		w.owner.abort(EndedTooLarge)
	}
	if w.secure != nil {
		n, err = w.secure.Read(p)
	} else {
		n, err = w.eager.read(w.Conn, p)
	}
	w.sinceMessage.Add(int64(n))
	if errors.Is(err, io.EOF) {
		// The library would take an EOF between two frames for the end of their message.
		err = net.ErrClosed
	}
	return n, err
}

// Write takes a control frame from the library, whose buffer holds any of those whole.
func (w *wire) Write(p []byte) (int, error) {
	w.framing.Lock()
	defer w.framing.Unlock()
	w.closing = w.closing || len(p) > 0 && p[0] == closeFrame
	return w.pass(p)
}

// send writes messages in one system call.
func (w *wire) send(frames []Frame) bool {
	w.framing.Lock()
	defer w.framing.Unlock()
	if w.closing {
		return true
	}
	buffer := wireBuffers.Get().(*[]byte)
	defer recycle(buffer)
	for _, frame := range frames {
		*buffer = frame.appendTo(*buffer)
	}
	w.hold()
	_, _ = w.pass(*buffer) // an error means that the connection is gone, which its reader learns too
	return w.push()
}

// pass collects bytes, through TLS if the wire lies beneath it.
func (w *wire) pass(p []byte) (int, error) {
	if w.secure != nil {
		return w.secure.Write(p)
	}
	return w.collect(p)
}

// collect takes bytes as they are to leave.
func (w *wire) collect(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.unsent == nil {
		w.unsent = wireBuffers.Get().(*[]byte)
	}
	*w.unsent = append(*w.unsent, p...)
	// What comes unheld is the library's own: a ping, a pong or a close.
	if !w.held && !w.behind && !w.pushLocked() {
		go w.drain()
	}
	return len(p), nil
}

func (w *wire) hold() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held = true
}

// push ends a hold, and reports whether the kernel took everything.
func (w *wire) push() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held = false
	return !w.behind && (w.unsent == nil || w.pushLocked())
}

func (w *wire) pushLocked() bool {
	data := *w.unsent
	n := w.eager.write(data)
	if n < len(data) {
		left := copy(data, data[n:])
		*w.unsent = data[:left]
		w.behind = true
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

func (w *wire) drain() {
	w.draining.Lock()
	defer w.draining.Unlock()
	for {
		w.mu.Lock()
		buffer := w.unsent
		w.unsent = nil
		w.behind = buffer != nil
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
	if w.secure != nil {
		_ = w.secure.CloseWrite() // this only collects its last record
	}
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

// sever never waits, as closing TLS would to write its last record.
func (w *wire) sever() { _ = beneathTLS(w.Conn).Close() }

package fanout

import (
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/socket"
)

// Recipient is one socket, as the fan-out knows it.
type Recipient struct {
	Conn *socket.Conn
	// Socket is its id in the room's log.
	Socket uint64
	// RoomID is the id that it came by, which may be the watch id.
	RoomID string

	// arrivals holds when each unconfirmed press came, by n. Spectators have none.
	arrivals *[protocol.MaxUnconfirmed]atomic.Uint32
	audience *audience
	index    int
	seat     int
	// sent is how many of the audience's pending items the recipient has been sent already.
	sent int
	// event is nil in any other room.
	event *eventRecipient
}

// Seat gives the recipient's seat, while it is admitted.
func (r *Recipient) Seat() (seat int, admitted bool) { return r.seat, r.audience != nil }

// ExpectPresses must precede NotePress.
func (r *Recipient) ExpectPresses() { r.arrivals = new([protocol.MaxUnconfirmed]atomic.Uint32) }

// NotePress starts the measure of a press's time to confirmation. It needs no lock.
func (r *Recipient) NotePress(n uint64, now time.Time) {
	r.arrivals[n%protocol.MaxUnconfirmed].Store(uint32(momentOf(now)))
}

func (r *Recipient) arrivalOf(n uint64) moment {
	if r == nil {
		return 0
	}
	return moment(r.arrivals[n%protocol.MaxUnconfirmed].Load())
}

// moment is a time in µs that wraps round, which is enough for the life of a press. Zero is none.
type moment uint32

var epoch = time.Now()

func momentOf(t time.Time) moment { return moment(t.Sub(epoch).Microseconds()) | 1 }

func (m moment) elapsed() time.Duration {
	return time.Duration(momentOf(time.Now())-m) * time.Microsecond
}

// Send queues frames for one recipient, ahead of what is pending for its audience.
func (f *Fanout) Send(r *Recipient, frames ...socket.Frame) {
	if len(frames) == 0 {
		return
	}
	r.Conn.Queue(frames...)
	if len(f.unwritten) == 0 || f.unwritten[len(f.unwritten)-1] != r.Conn {
		f.unwritten = append(f.unwritten, r.Conn)
	}
}

// CatchUp sends one recipient what is pending for its audience, so that an answer can follow in order. If refused
// is not zero, that command's refusal is yet to be sent, and no state may count it as answered.
func (f *Fanout) CatchUp(r *Recipient, refused uint64) {
	a := r.audience
	if a == nil || r.sent == len(a.pending) {
		return
	}
	a.send(r, a.compose(r), refused)
}

// Resync sends the whole room to a recipient whose backlog was dropped.
func (f *Fanout) Resync(r *Recipient) {
	if r.audience != nil {
		f.metrics.Resyncs.Inc()
		r.audience.introduce(r, protocol.TypeState)
	}
}

package replica

import (
	"sync"
	"sync/atomic"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// maxInboxBytes is many seconds of the most that a room may be sent. Past it, the room is opened anew.
	maxInboxBytes = 16 << 20
	// maxInboxSignals bounds the signals that wait. Further ones are dropped.
	maxInboxSignals = 256

	// The store's goroutine itself applies a delivery only up to these sizes, where that takes microseconds.
	// Handing over to another goroutine would cost a small room more than the work does.
	smallDeliveryBytes = 4 << 10
	smallRoomSockets   = 32
	smallRoomCells     = 32 * 32
)

// delivery is what the store has given the room, in the order of its fields.
type delivery struct {
	snapshot   []byte
	snapshotAt store.Position
	entries    []store.Entry
	signals    [][]byte
	failure    error
}

// inbox holds what the store has delivered while the room was busy or large. The store's goroutines serve all
// rooms, so they never wait for this one's lock.
type inbox struct {
	// bypass says that the room is live and small.
	bypass atomic.Bool

	mu      sync.Mutex
	waiting delivery
	bytes   int
	// emptying is set from the first delivery until a goroutine has found the inbox empty.
	emptying atomic.Bool
	// bounded is set once the room is live. Stored history comes all at once, and is bounded by snapshots.
	bounded atomic.Bool
}

func sizeOf(entries []store.Entry) (bytes int) {
	for i := range entries {
		bytes += len(entries[i].Data) + entryOverheadBytes
	}
	return bytes
}

// follower is the room's store.Follower.
type follower struct{ *Replica }

func (f follower) Restore(snapshot []byte, at store.Position) {
	f.post(func(i *inbox) { i.waiting.snapshot, i.waiting.snapshotAt = snapshot, at })
}

func (f follower) Apply(entries []store.Entry) {
	bytes := sizeOf(entries)
	quick := bytes <= smallDeliveryBytes && f.inbox.bypass.Load() && !f.inbox.emptying.Load()
	if quick && f.tryLocked(func() { f.receive(delivery{entries: entries}) }) {
		return
	}
	f.post(func(i *inbox) {
		switch {
		case i.waiting.failure != nil:
		case i.bytes > maxInboxBytes && i.bounded.Load():
			i.waiting.failure = store.ErrBusy
		default:
			i.waiting.entries = append(i.waiting.entries, entries...)
			i.bytes += bytes
		}
	})
}

func (f follower) Signal(data []byte) {
	f.post(func(i *inbox) {
		if len(i.waiting.signals) < maxInboxSignals {
			i.waiting.signals = append(i.waiting.signals, data)
		}
	})
}

func (f follower) Fail(err error) { f.post(func(i *inbox) { i.waiting.failure = err }) }

// post adds to the inbox, and sees that a goroutine is emptying it.
func (r *Replica) post(add func(*inbox)) {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	add(&r.inbox)
	if !r.inbox.emptying.Swap(true) {
		go r.keepEmptyingInbox()
	}
}

func (r *Replica) keepEmptyingInbox() {
	for r.locked(r.emptyInbox) == nil {
		if r.inbox.goIdle() {
			return
		}
	}
}

// goIdle reports whether nothing waits, and if so lets the next delivery start afresh.
func (i *inbox) goIdle() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	w := &i.waiting
	empty := w.snapshot == nil && len(w.entries) == 0 && len(w.signals) == 0 && w.failure == nil
	i.emptying.Store(!empty)
	return empty
}

// emptyInbox runs under the room's lock, so that deliveries keep their order whoever takes them.
func (r *Replica) emptyInbox() {
	r.inbox.mu.Lock()
	taken := r.inbox.waiting
	r.inbox.waiting, r.inbox.bytes = delivery{}, 0
	r.inbox.mu.Unlock()
	r.receive(taken)
}

func (r *Replica) receive(d delivery) {
	if d.snapshot != nil {
		if err := r.history.restore(d.snapshot, d.snapshotAt); err != nil {
			r.node.Logger.Error("a room's snapshot cannot be read", "room", r.key, "error", err)
			r.fail(err)
			return
		}
	}
	if d.snapshot != nil || len(d.entries) > 0 {
		r.apply(d.entries)
	}
	if r.state == live && r.failure == nil {
		for _, signal := range d.signals {
			r.presence.hear(signal)
		}
		r.inbox.bypass.Store(r.isSmall())
	}
	if d.failure != nil {
		r.fail(d.failure)
	}
}

func (r *Replica) isSmall() bool {
	config := r.history.live.Config()
	return len(r.roster.members) <= smallRoomSockets && config.Seats <= smallRoomSockets && config.Width*config.Height <= smallRoomCells
}

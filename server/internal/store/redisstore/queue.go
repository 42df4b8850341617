package redisstore

import (
	"slices"
	"sync"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// The bounds of what may wait for Redis. Past them, callers get store.ErrBusy and signals are dropped.
	maxQueuedBytes = 32 << 20
	// maxRoomBytes keeps one room from taking the whole queue.
	maxRoomBytes   = 4 << 20
	maxQueuedCalls = 1 << 13
	maxSignals     = 1 << 12

	// roundBytes is the size at which a round takes no more calls. It bounds how long the other lanes
	// wait for a link that they all share.
	roundBytes = 128 << 10
)

// round is what a lane sends at once.
type round struct {
	calls        []*call
	publications []publication
	bytes        int
	hasEntries   bool
}

type publication struct {
	channel, message string
}

func (r *round) add(c *call) {
	r.calls = append(r.calls, c)
	r.bytes += c.bytes()
}

// queue is the work that waits for a lane. The small and the bulk lane have no logs or publications.
type queue struct {
	wake chan struct{}

	mu           sync.Mutex
	calls        []*call
	publications []publication
	// writers and readers are the logs that have entries to send, and those that need to read.
	writers, readers []*roomLog
	// entryBytes counts entries until they are stored or given up.
	entryBytes int
	// sharded says that one call may hold the keys of one room only.
	sharded bool
	// sending is set while a round is under way.
	sending, closed bool
}

func (q *queue) add(c *call) error      { return q.insert(false, c) }
func (q *queue) addFirst(c *call) error { return q.insert(true, c) }

// insert queues calls at one stroke, so that no round starts between them.
func (q *queue) insert(first bool, calls ...*call) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return errClosed
	case len(q.calls)+len(calls) > maxQueuedCalls:
		return store.ErrBusy
	case first:
		q.calls = slices.Insert(q.calls, 0, calls...)
	default:
		q.calls = append(q.calls, calls...)
	}
	nudge(q.wake)
	return nil
}

// force adds a call even to a queue that is full or closed. The caller bounds their number.
func (q *queue) force(c *call) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.calls = append(q.calls, c)
	nudge(q.wake)
}

func (q *queue) publish(channel, message string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.publications) < maxSignals || message[:1] != signalMessage {
		q.publications = append(q.publications, publication{channel, message})
		nudge(q.wake)
	}
}

// take starts the next round. Entries precede reads, so that a read sees every append that was answered
// before it. Each kind of work has roundBytes to itself, so that none can starve another.
func (q *queue) take() (r round) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.sending = true
	r.publications = q.publications
	q.publications = nil
	for _, p := range r.publications {
		r.bytes += len(p.channel) + len(p.message)
	}
	r.hasEntries = len(q.writers) > 0
	q.takeAppends(&r)
	q.calls = takeCalls(&r, q.calls, func(c *call) *call { return c })
	q.readers = takeCalls(&r, q.readers, (*roomLog).readCall)
	if len(q.writers)+len(q.calls)+len(q.readers) > 0 {
		nudge(q.wake)
	}
	return r
}

// takeCalls moves work from the front of a list into a round, and returns the rest.
func takeCalls[T any](r *round, waiting []T, callOf func(T) *call) []T {
	taken := 0
	for full := r.bytes + roundBytes; taken < len(waiting) && r.bytes < full; taken++ {
		if c := callOf(waiting[taken]); !c.isAbandoned() {
			r.add(c)
		}
	}
	return slices.Delete(waiting, 0, taken)
}

func (q *queue) endRound() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.sending = false
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
}

func (q *queue) drained() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.entryBytes == 0 && len(q.calls) == 0 && !q.sending
}

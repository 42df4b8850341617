package embedded

import (
	"context"
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// The bounds of what may wait for one commit. Past any of them, callers get store.ErrBusy.
const (
	maxQueuedEntries = 1 << 16
	maxQueuedBytes   = 32 << 20
	maxQueuedCalls   = 1 << 13
)

// batch is the work of one commit.
type batch struct {
	entries []queuedEntry
	bytes   int
	calls   []*call
	// deadline is the earliest of any entry or call. Zero means at once.
	deadline time.Time
}

type queuedEntry struct {
	log           *roomLog
	data          []byte
	earliestStamp int64
}

// call is a change whose caller waits. An error from run goes to that caller and does not abandon
// the commit, so run must return it before changing anything.
type call struct {
	run    func(*writer) error
	answer error
	done   chan struct{}
}

type queue struct {
	wake chan struct{}

	mu     sync.Mutex
	next   batch
	closed bool
}

func (q *queue) addEntry(log *roomLog, data []byte, deadline time.Time) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return errClosed
	}
	if len(q.next.entries) >= maxQueuedEntries || q.next.bytes >= maxQueuedBytes {
		return store.ErrBusy
	}
	q.wakeWriter(deadline)
	q.next.entries = append(q.next.entries, queuedEntry{log, data, log.EarliestStamp()})
	q.next.bytes += len(data)
	return nil
}

func (q *queue) addCall(c *call) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return errClosed
	}
	if len(q.next.calls) >= maxQueuedCalls {
		return store.ErrBusy
	}
	q.wakeWriter(time.Time{})
	q.next.calls = append(q.next.calls, c)
	return nil
}

func (q *queue) deadline() time.Time {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.next.deadline
}

// wakeWriter wakes the writer only for a batch's first work, or for work with an earlier deadline.
func (q *queue) wakeWriter(deadline time.Time) {
	if len(q.next.entries)+len(q.next.calls) == 0 || deadline.Before(q.next.deadline) {
		q.next.deadline = deadline
		select {
		case q.wake <- struct{}{}:
		default:
		}
	}
}

// take hands over the queued work, and reuses the memory of a spent batch.
func (q *queue) take(spent batch) batch {
	clear(spent.entries)
	clear(spent.calls)
	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-q.wake:
	default:
	}
	taken := q.next
	q.next = batch{entries: spent.entries[:0], calls: spent.calls[:0]}
	return taken
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
}

// do runs a change in the next commit, and waits until that is on disk.
func (s *Store) do(ctx context.Context, run func(*writer) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := &call{run: run, done: make(chan struct{})}
	if err := s.queue.addCall(c); err != nil {
		return err
	}
	select {
	case <-c.done:
		return c.answer
	case <-ctx.Done():
		return ctx.Err()
	}
}

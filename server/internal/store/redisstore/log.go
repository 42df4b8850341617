package redisstore

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// keptBehindSnapshot is how many entries a checkpoint spares, so that a node which is only a moment
// behind can catch up without reopening the room.
const keptBehindSnapshot = 128

var errEnded = errors.New("the room's log is closed")

// roomLog implements store.Log. This file sends its entries, and delivery.go receives them.
type roomLog struct {
	store.StampFloor

	store    *Store
	keys     []string
	channel  string
	follower store.Follower
	// born tells the room from an earlier one with the same key.
	born       string
	checkPhase uint64

	// ended is set by Close, and before Fail.
	ended atomic.Bool
	// advanced is set by every delivery, which spares the room its next check.
	advanced atomic.Bool

	// The queue's lock guards these.
	unsent  outbox
	lost    bool
	reading bool
	syncs   []*waiter

	// delivering is held around the follower's Restore, Apply and Fail, and guards what follows.
	delivering sync.Mutex
	head       store.Position
	// recent is a ring of the ends of the last chunks, and chunks counts them.
	recent [recentChunks]store.Position
	chunks int
	// owed are the ends of this log's own chunks that Redis has confirmed and that lie beyond a gap.
	owed []store.Position
	// unreadSince is when reads began to fail.
	unreadSince time.Time
}

// outbox is the entries of one log that Redis has not been sent, or has not confirmed.
type outbox struct {
	entries []byte
	count   int
	since   time.Time
}

func (l *roomLog) Append(entry []byte) error {
	q := &l.store.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return errClosed
	case l.lost || l.ended.Load():
		return errEnded
	case q.bytes >= maxQueuedBytes || len(l.unsent.entries) >= maxRoomBytes:
		return store.ErrBusy
	}
	l.enlist()
	q.bytes -= len(l.unsent.entries)
	l.unsent.entries = appendData(l.unsent.entries, entry)
	q.bytes += len(l.unsent.entries)
	l.unsent.count++
	return nil
}

// AppendBy ignores the deadline, since a round trip to Redis is cheap.
func (l *roomLog) AppendBy(entry []byte, _ time.Time) error { return l.Append(entry) }

// enlist gives the log a place in the next round. The caller holds the queue's lock.
func (l *roomLog) enlist() {
	if q := &l.store.queue; l.unsent.count == 0 {
		l.unsent.since = time.Now()
		q.writers = append(q.writers, l)
		nudge(q.wake)
	}
}

// appendCall takes all unsent entries as one chunk. The caller holds the queue's lock.
func (l *roomLog) appendCall() *call {
	s, sent := l.store, l.unsent
	l.unsent = outbox{}
	channel := l.channel
	if s.config.WaitReplicas > 0 {
		channel = ""
	}
	return &call{
		script: appendScript, keys: l.keys, args: []any{l.born, sent.count, newMark(), sent.entries, channel, l.EarliestStamp()},
		finish: func(reply any, err error) {
			if err != nil {
				l.appendFailed(sent, err)
				return
			}
			text, _ := reply.(string)
			if channel == "" {
				s.queue.publish(l.channel, text)
			}
			l.receive(text, true)
			s.queue.mu.Lock()
			s.queue.bytes -= len(sent.entries)
			s.queue.mu.Unlock()
		},
	}
}

// appendFailed puts entries back in front of the newer ones, or gives up on both and fails the follower.
func (l *roomLog) appendFailed(sent outbox, err error) {
	q := &l.store.queue
	gone := errors.Is(err, store.ErrNotFound)
	q.mu.Lock()
	if isUnknownScript(err) || !gone && time.Since(sent.since) < l.store.config.Patience {
		l.enlist()
		l.unsent = outbox{append(sent.entries, l.unsent.entries...), sent.count + l.unsent.count, sent.since}
		q.mu.Unlock()
		return
	}
	q.bytes -= len(sent.entries) + len(l.unsent.entries)
	l.unsent, l.lost = outbox{}, true
	q.mu.Unlock()
	if !gone {
		err = unavailable(err)
	}
	l.fail(err)
}

func (l *roomLog) Signal(data []byte) {
	if !l.ended.Load() {
		l.store.queue.publish(l.channel, signalMessage+string(data))
	}
}

func (l *roomLog) Sync(ctx context.Context) error {
	if err := l.store.usable(); err != nil {
		return unavailable(err)
	}
	w := l.store.waiter(&call{})
	l.requestRead(w)
	_, err := w.wait(ctx)
	return err
}

func (l *roomLog) Checkpoint(ctx context.Context, at store.Position, snapshot []byte) error {
	keep := at.Seq + 1 - min(at.Seq, keptBehindSnapshot)
	_, err := l.store.run(ctx, checkpointScript, l.keys, l.born, at.Seq, at.Mark, snapshot, keep)
	return err
}

// Close does not wait for a delivery, which may be waiting for a lock that the caller holds.
func (l *roomLog) Close() {
	l.ended.Store(true)
	l.store.unregister(l)
}

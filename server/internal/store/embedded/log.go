package embedded

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// maxSignals bounds the signals that wait to be relayed. Further ones are dropped.
const maxSignals = 1 << 12

var errEnded = errors.New("the room's log is closed")

// roomLog implements store.Log.
type roomLog struct {
	store.StampFloor

	store    *Store
	room     string
	born     uint64
	follower store.Follower

	// delivering is held around the follower's Restore, Apply and Fail.
	delivering sync.Mutex
	// ended is set by Close, and before Fail.
	ended atomic.Bool

	// The writer alone uses these. Once an entry is lost, none that this log queued later may be stored.
	inbox []store.Entry
	lost  bool
}

type signal struct {
	log  *roomLog
	data []byte
}

func (l *roomLog) Append(entry []byte) error { return l.AppendBy(entry, time.Time{}) }

func (l *roomLog) AppendBy(entry []byte, deadline time.Time) error {
	if l.ended.Load() {
		return errEnded
	}
	return l.store.queue.addEntry(l, entry, deadline)
}

func (l *roomLog) Signal(data []byte) {
	select {
	case l.store.signals <- signal{l, data}:
	default:
	}
}

func (s *Store) relaySignals() {
	for {
		select {
		case signal := <-s.signals:
			if !signal.log.ended.Load() {
				signal.log.follower.Signal(signal.data)
			}
		case <-s.stop:
			return
		}
	}
}

// Sync passes through the writer, which answers calls only after it has delivered entries.
func (l *roomLog) Sync(ctx context.Context) error {
	return l.store.do(ctx, func(w *writer) error {
		if _, exists := w.journal.headOf(w.conn, l.room); !exists {
			return store.ErrNotFound
		}
		if l.ended.Load() {
			return errEnded
		}
		return nil
	})
}

func (l *roomLog) Checkpoint(ctx context.Context, at store.Position, snapshot []byte) error {
	return l.store.do(ctx, func(w *writer) error { return w.journal.checkpoint(w.conn, l.room, at, snapshot) })
}

// Close does not wait for a delivery, which may be waiting for a lock that the caller holds.
func (l *roomLog) Close() {
	l.ended.Store(true)
	l.store.logsMu.Lock()
	defer l.store.logsMu.Unlock()
	if l.store.logs[l.room] == l {
		delete(l.store.logs, l.room)
	}
}

// deliver gives the follower its inbox, or the reason why that may not be on disk.
func (l *roomLog) deliver(err error) {
	if err != nil {
		l.fail(err)
	}
	l.delivering.Lock()
	defer l.delivering.Unlock()
	if !l.ended.Load() {
		l.follower.Apply(l.inbox)
	}
	clear(l.inbox)
	l.inbox = l.inbox[:0]
}

func (l *roomLog) fail(err error) {
	l.delivering.Lock()
	defer l.delivering.Unlock()
	if !l.ended.Swap(true) {
		l.follower.Fail(err)
	}
}

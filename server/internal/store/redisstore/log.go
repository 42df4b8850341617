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

// roomLog implements store.Log. append.go sends its entries, and delivery.go receives them.
type roomLog struct {
	store.StampFloor

	store    *Store
	lane     *lane
	keys     []string
	channel  string
	follower store.Follower
	// born tells the room from an earlier one with the same key.
	born string
	// writer is the field, named at random, in which Redis counts the entries that it has stored for this log.
	writer string
	// checkPhase spreads the checks of quiet rooms over the heartbeats.
	checkPhase uint64

	// ended is set by Close, and before Fail.
	ended atomic.Bool
	// advanced is set by every delivery, which spares the room its next check.
	advanced atomic.Bool
	// delivered is a copy of head, for those who hold the queue's lock and so cannot wait for a delivery.
	delivered atomic.Pointer[store.Position]

	// The lane's lock guards these.
	outbox outbox
	// abandoned is set once entries were given up, after which no later one may be stored.
	abandoned bool
	// reading is set while the log waits for its turn to read.
	reading bool
	syncs   []*waiter

	// behind is set if the last read stopped short of the end. Only the lane's goroutine uses it.
	behind bool

	// delivering is held around the follower's Restore, Apply and Fail, and guards what follows.
	delivering sync.Mutex
	head       store.Position
	// recent is a ring of the ends of the last chunks, and chunks counts them.
	recent [recentChunks]store.Position
	chunks int
	// expected are the ends of this log's own chunks that Redis has confirmed, but that are not yet delivered.
	expected []store.Position
	// unreadSince is when reads began to fail.
	unreadSince time.Time
}

func (l *roomLog) Signal(data []byte) {
	if !l.ended.Load() {
		l.lane.publish(l.channel, signalMessage+string(data))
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

package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// The bounds of what may wait for Redis. Past them, callers get store.ErrBusy and signals are dropped.
const (
	maxQueuedBytes = 32 << 20
	// maxRoomBytes keeps one room from taking the whole queue.
	maxRoomBytes   = 4 << 20
	maxQueuedCalls = 1 << 13
	maxSignals     = 1 << 12
)

// call is one script to run on the server that holds its keys.
type call struct {
	script *script
	keys   []string
	args   []any
	// finish runs on the pipeline's goroutine, with the reply or the script's verdict.
	finish func(reply any, err error)
	// retry is asked after any other error, when the script may or may not have run. Unless it says
	// yes, finish is given that error.
	retry func(err error) bool
}

type publication struct {
	channel, message string
}

// queue is the work for the pipeline's next round.
type queue struct {
	wake chan struct{}

	mu           sync.Mutex
	calls        []*call
	publications []publication
	// writers and readers are the logs that have entries to send, and those that need to read.
	writers, readers []*roomLog
	// bytes counts entries until they are stored or given up.
	bytes  int
	closed bool
}

func (q *queue) add(c *call) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return errClosed
	}
	if len(q.calls) >= maxQueuedCalls {
		return store.ErrBusy
	}
	q.calls = append(q.calls, c)
	nudge(q.wake)
	return nil
}

// force adds a call whose number is bounded in another way.
func (q *queue) force(c *call) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.calls = append(q.calls, c)
	nudge(q.wake)
}

// forceWhileOpen is force for a heartbeat, which must not follow the node's farewell.
func (q *queue) forceWhileOpen(c *call) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.calls = append(q.calls, c)
		nudge(q.wake)
	}
}

func (q *queue) publish(channel, message string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.publications) < maxSignals || message[:1] != signalMessage {
		q.publications = append(q.publications, publication{channel, message})
		nudge(q.wake)
	}
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
}

func (q *queue) idle() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.bytes == 0
}

// waiter is a call whose caller waits.
type waiter struct {
	call    *call
	stopped <-chan struct{}
	done    chan struct{}
	reply   any
	err     error
}

// waiter makes a call ride through a blip, and fail at once when Redis is known to be away.
func (s *Store) waiter(c *call) *waiter {
	w := &waiter{call: c, stopped: s.stopped, done: make(chan struct{})}
	deadline := time.Now().Add(s.config.Patience)
	c.retry = func(err error) bool { return time.Now().Before(deadline) && s.worthRetrying(err) }
	c.finish = func(reply any, err error) {
		w.reply, w.err = reply, err
		close(w.done)
	}
	return w
}

func (w *waiter) wait(ctx context.Context) (any, error) {
	select {
	case <-w.done:
		return w.reply, w.err
	case <-w.stopped:
		return nil, errClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// run waits for a script's reply.
func (s *Store) run(ctx context.Context, script *script, keys []string, args ...any) (any, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := s.waiter(&call{script: script, keys: keys, args: args})
	if err := s.queue.add(w.call); err != nil {
		return nil, err
	}
	return w.wait(ctx)
}

package redisstore

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// bulkCall is the size above which a call takes the bulk lane.
	bulkCall = 32 << 10
	// smallReply is the most that a call may fetch of a room or a value before it takes the bulk lane.
	smallReply = 4 << 10
	// migrationPatience is how many times its patience a call waits for a cluster's slot to finish moving.
	migrationPatience = 10
)

// call is one script to run on the server that holds its keys.
type call struct {
	script *script
	keys   []string
	args   []any
	// replyBytes is how large the reply is expected to be.
	replyBytes int
	// abandoned is closed once nobody waits for the call, which is then not sent. It may be nil.
	abandoned <-chan struct{}
	// finish runs on the lane's goroutine, with the reply or the script's verdict.
	finish func(reply any, err error)
	// retry is asked after any other error, when the script may or may not have run. Unless it says
	// yes, finish is given that error.
	retry func(err error) bool
}

// bytes is what the call puts on the link, in both directions.
func (c *call) bytes() int {
	const framing = 16
	size := len(c.script.hash) + c.replyBytes
	for _, key := range c.keys {
		size += framing + len(key)
	}
	for _, arg := range c.args {
		size += framing
		switch arg := arg.(type) {
		case []byte:
			size += len(arg)
		case string:
			size += len(arg)
		}
	}
	return size
}

func (c *call) isAbandoned() bool {
	select {
	case <-c.abandoned:
		return true
	default:
		return false
	}
}

// waiter is a call whose caller waits.
type waiter struct {
	call    *call
	stopped <-chan struct{}
	done    chan struct{}
	reply   any
	err     error
}

// waiter has a call sent again through a short fault, unless the call has a rule of its own for that.
func (s *Store) waiter(c *call) *waiter {
	w := &waiter{call: c, stopped: s.stopped, done: make(chan struct{})}
	if c.retry == nil {
		c.retry = s.retryRule()
	}
	c.finish = func(reply any, err error) {
		w.reply, w.err = reply, err
		close(w.done)
	}
	return w
}

// retryRule allows retries for the store's patience after a call first fails. It allows none once the
// heartbeat has found Redis away or full for that long, so that callers are then told at once.
func (s *Store) retryRule() func(error) bool {
	var firstFailure time.Time
	return func(err error) bool {
		if firstFailure.IsZero() {
			s.stir()
			firstFailure = time.Now()
		}
		failing, patience := time.Since(firstFailure), s.config.Patience
		switch {
		case redis.IsTryAgainError(err), isUnknownScript(err):
			return failing < migrationPatience*patience
		case redis.IsOOMError(err):
			return failing < patience && s.health.writes.failure(patience, errSilent) == nil
		default:
			return failing < patience && s.health.heartbeat.failure(patience, errSilent) == nil
		}
	}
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

// run waits for the reply of a script, which must be small.
func (s *Store) run(ctx context.Context, script *script, keys []string, args ...any) (any, error) {
	return s.runCall(ctx, &call{script: script, keys: keys, args: args})
}

// runCall picks the lane by the call's size.
func (s *Store) runCall(ctx context.Context, c *call) (any, error) {
	if c.bytes() > bulkCall {
		return s.runOn(ctx, c, s.laneFor(s.bulk, c.keys[0]).add)
	}
	return s.runOn(ctx, c, s.smallLane(ctx))
}

func (s *Store) runOn(ctx context.Context, c *call, enqueue func(*call) error) (any, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.abandoned = ctx.Done()
	w := s.waiter(c)
	if err := enqueue(c); err != nil {
		return nil, err
	}
	return w.wait(ctx)
}

// fetch runs a script whose one argument limits the size of its reply. A reply that is not small is
// refused with its size, and is asked for again in the bulk lane, which can then bound its rounds.
func (s *Store) fetch(ctx context.Context, c call) (any, error) {
	limit, enqueue := smallReply, s.smallLane(ctx)
	for attempt := 0; ; attempt++ {
		limited := c
		limited.args = []any{limit}
		limited.replyBytes = limit
		reply, err := s.runOn(ctx, &limited, enqueue)
		size, large := errors.AsType[largeError](err)
		if !large {
			return reply, err
		}
		limit = int(size + size/8)
		bulk := s.laneFor(s.bulk, c.keys[0])
		enqueue = bulk.add
		if attempt > 0 {
			enqueue = bulk.addFirst // It grew while it waited for its turn.
		}
	}
}

package replica

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
)

type state uint8

const (
	// replaying applies stored history, which no socket was there for.
	replaying state = iota
	live
	// failed is for good. Clients reconnect and resend, so all is mended by opening the room anew.
	failed
)

// guard is the room's lock, and what is to be done once it is free.
type guard struct {
	mu    sync.Mutex
	state state
	// failure is set by fail, and the state follows before the lock is free.
	failure error
	jobs    []func(context.Context)
	alarms  []*alarm
	// changed is closed at the next batch of entries, if anybody waits for one.
	changed chan struct{}
}

// locked is the way into the room. It runs act under the lock, unless the replica has failed, and gives the
// failure if there is one. A panic in act fails this room alone.
func (r *Replica) locked(act func()) error {
	r.mu.Lock()
	return r.actAndUnlock(act)
}

// tryLocked is locked for a caller that must not wait. It reports whether it got the lock.
func (r *Replica) tryLocked(act func()) bool {
	if !r.mu.TryLock() {
		return false
	}
	_ = r.actAndUnlock(act)
	return true
}

func (r *Replica) actAndUnlock(act func()) error {
	if r.state == failed {
		r.mu.Unlock()
		return r.failure
	}
	r.failOnPanic(play.Contain(act))
	failure, leftSockets := r.failure, false
	if failure != nil {
		leftSockets = r.shutDown()
	}
	var writes fanout.Writes
	r.fanout.TakeWrites(&writes)
	jobs := r.jobs
	r.jobs = nil
	r.mu.Unlock()

	writes.Flush()
	if failure != nil {
		r.node.Ended(r, leftSockets)
		return failure
	}
	for _, job := range jobs {
		r.node.Workers.Go(func(ctx context.Context) { r.unlocked(func() { job(ctx) }) })
	}
	return nil
}

// unlocked runs the room's work that needs no lock. A panic in it fails this room alone.
func (r *Replica) unlocked(work func()) {
	if caught := play.Contain(work); caught != nil {
		_ = r.locked(func() { r.failOnPanic(caught) })
	}
}

// spawn has a job run in the background, once the lock is free.
func (r *Replica) spawn(job func(context.Context)) { r.jobs = append(r.jobs, job) }

// fail ends the replica, when the act under way returns.
func (r *Replica) fail(err error) {
	if r.failure == nil {
		r.failure = err
	}
}

func (r *Replica) failOnPanic(caught *play.Panic) {
	if caught != nil {
		r.node.Logger.Error("a room panicked", "room", r.key, "panic", caught.Cause, "stack", caught.Stack)
		r.fail(caught)
	}
}

func (r *Replica) shutDown() (leftSockets bool) {
	r.state = failed
	// After a panic the room may be half changed, and nothing of it can be trusted to a client.
	if _, panicked := errors.AsType[*play.Panic](r.failure); !panicked {
		r.failOnPanic(play.Contain(r.fanout.SendAll))
	}
	reason := play.Explain(r.failure)
	for _, m := range r.roster.members {
		m.close(reason)
	}
	for _, alarm := range r.alarms {
		alarm.stop()
	}
	r.wakeWaiters()
	return r.roster.hasStrays || r.roster.hadPlayers && !errors.Is(r.failure, errStopped)
}

// await returns once done holds, which it checks under the lock now and after each batch of entries.
func (r *Replica) await(ctx context.Context, done func() bool) error {
	for {
		var changed chan struct{}
		err := r.locked(func() {
			if done() {
				return
			}
			if r.changed == nil {
				r.changed = make(chan struct{})
			}
			changed = r.changed
		})
		if err != nil || changed == nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Replica) wakeWaiters() {
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// after runs act under the lock, once. It is for short waits, since a failure does not cancel its timer.
func (r *Replica) after(wait time.Duration, act func()) {
	time.AfterFunc(wait, func() { _ = r.locked(act) })
}

// alarm is a timer that rings under the lock, and is stopped when the replica fails.
type alarm struct {
	ring  func()
	timer *time.Timer
}

func (r *Replica) newAlarm(ring func()) *alarm {
	a := &alarm{ring: func() { _ = r.locked(ring) }}
	r.alarms = append(r.alarms, a)
	return a
}

// Set replaces any earlier setting.
func (a *alarm) Set(wait time.Duration) {
	if a.timer == nil {
		a.timer = time.AfterFunc(wait, a.ring)
	} else {
		a.timer.Reset(wait)
	}
}

func (a *alarm) stop() {
	if a != nil && a.timer != nil {
		a.timer.Stop()
	}
}

// spareAlarm is an alarm that rings in the node's spare time. It must not be set again before it has rung.
type spareAlarm struct{ *alarm }

func (r *Replica) newSpareAlarm(ring func()) spareAlarm {
	a := new(alarm)
	attempt := func() {
		// Spare time serves all rooms, so it never waits for this one's lock.
		if !r.tryLocked(ring) {
			time.AfterFunc(time.Millisecond, a.ring)
		}
	}
	a.ring = func() { r.node.SpareTime.Do(attempt) }
	r.alarms = append(r.alarms, a)
	return spareAlarm{a}
}

func (a spareAlarm) Set(wait time.Duration) {
	if wait > 0 {
		a.alarm.Set(wait)
	} else {
		a.ring()
	}
}

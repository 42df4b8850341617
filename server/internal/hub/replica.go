package hub

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/edge/socket"
	"github.com/lightsout/lightsout/server/internal/store"
)

// replica is this node's copy of one room, with the sockets that it has there. It is the room's
// store.Follower, and has no goroutine of its own.
type replica struct {
	hub *Hub
	key string
	// opened is closed once log is set or the opening has failed.
	opened chan struct{}
	log    store.Log

	commandRate, joinRate *rate.Limiter

	// These four are under the hub's lock.
	isOpen, leaving bool
	holders         int
	releasedAt      time.Time

	// mu guards the rest, through lock and unlock.
	mu   sync.Mutex
	room *room.Room
	// listener is onEvent, bound once.
	listener func(room.Event)
	err      error
	// sockets holds every member, whether welcomed yet or not.
	sockets             map[uint64]*Member
	players, spectators audience
	// unflushed have frames queued, which are written once the lock is free.
	unflushed []*socket.Conn
	// changed is closed at the next entry, if anybody waits for one.
	changed chan struct{}

	delayed *delayedRoom
	checkpoints
	needs
	presence
	upkeep
}

func newReplica(h *Hub, key string) *replica {
	r := &replica{
		hub: h, key: key, opened: make(chan struct{}), room: new(room.Room), sockets: map[uint64]*Member{},
		commandRate: roomCommands.limiter(), joinRate: roomJoins.limiter(),
	}
	r.listener = r.onEvent
	r.players = audience{replica: r, pacing: playerPacing}
	r.spectators = audience{replica: r, pacing: spectatorPacing, watching: true}
	return r
}

func (r *replica) lock() { r.mu.Lock() }

// inlineFlushes is how many sockets are written on the goroutine that queued for them, which may be one
// that every room shares.
const inlineFlushes = 16

// unlock writes what was queued under the lock. Order is settled by the queueing, so this may race.
func (r *replica) unlock() {
	if len(r.unflushed) > inlineFlushes {
		conns := r.unflushed
		r.unflushed = nil
		r.mu.Unlock()
		go flushMany(conns)
		return
	}
	var few [inlineFlushes]*socket.Conn
	count := copy(few[:], r.unflushed)
	clear(r.unflushed)
	r.unflushed = r.unflushed[:0]
	r.mu.Unlock()
	for _, conn := range few[:count] {
		conn.Flush()
	}
}

func flushMany(conns []*socket.Conn) {
	for i, conn := range conns {
		conn.Flush()
		// A large audience must not keep a core from players' presses.
		if i%64 == 63 {
			runtime.Gosched()
		}
	}
}

// after runs act under the lock, later, unless the replica has stopped by then.
func (r *replica) after(wait time.Duration, act func()) *time.Timer {
	return time.AfterFunc(wait, func() {
		r.lock()
		defer r.unlock()
		if r.err == nil {
			act()
		}
	})
}

// begin takes up the room once its stored history is applied.
func (r *replica) begin(log store.Log) {
	r.lock()
	defer r.unlock()
	r.log = log
	if r.err != nil {
		return
	}
	for _, node := range r.room.Sockets() {
		r.noteNode(node)
	}
	if r.room.Config().Public {
		// Whatever the lobby says of the room is to be checked.
		r.listed = new(protocol.Listing)
	}
	r.dismissStrays()
	r.needsChanged = true
	r.react()
}

// Apply is for store.Follower.
func (r *replica) Apply(entries []store.Entry) {
	r.lock()
	defer r.unlock()
	defer r.contain()
	r.players.awaited.Store(false)
	for _, entry := range entries {
		if r.err != nil {
			return
		}
		if err := r.room.Apply(entry.At, entry.Data, r.listener); err != nil {
			r.hub.Logger.Error("a room's log cannot be applied", "room", r.key, "entry", entry.Seq, "error", err)
			r.failLocked(err)
			return
		}
		r.noteApplied(entry)
		r.followDelay(entry)
	}
	if r.log != nil && r.err == nil {
		r.react()
	}
}

// contain is deferred around the state machine, so that a fault in one room stops that room alone.
func (r *replica) contain() {
	if cause := recover(); cause != nil {
		r.hub.Logger.Error("a room panicked", "room", r.key, "panic", cause, "stack", string(debug.Stack()))
		r.failLocked(fmt.Errorf("the room panicked: %v", cause))
	}
}

// react does what a batch of entries calls for.
func (r *replica) react() {
	r.advanceDelayed()
	r.players.pace()
	r.spectators.pace()
	if r.needsChanged {
		r.serveNeeds()
	}
	r.considerCheckpoint()
	r.wake()
}

func (r *replica) wake() {
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// await returns once done holds, which it checks under the lock after each batch of entries.
func (r *replica) await(ctx context.Context, done func() bool) error {
	for {
		r.lock()
		if r.err != nil || done() {
			defer r.unlock()
			return r.err
		}
		if r.changed == nil {
			r.changed = make(chan struct{})
		}
		changed := r.changed
		r.unlock()
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *replica) sync(ctx context.Context) error {
	err := r.log.Sync(ctx)
	if failure := r.failure(); failure != nil {
		return failure
	}
	return err
}

// Fail is for store.Follower. Clients reconnect and resend, so all is mended by opening the room anew.
func (r *replica) Fail(err error) {
	r.lock()
	defer r.unlock()
	r.failLocked(err)
}

func (r *replica) failLocked(err error) {
	if r.err != nil {
		return
	}
	r.players.flush()
	r.spectators.flush()
	r.err = err
	reason := Explain(err)
	for _, m := range r.sockets {
		m.close(reason)
	}
	for _, timer := range []*time.Timer{r.tickTimer, r.cursorTimer, r.players.timer, r.spectators.timer, r.delayed.timerOrNil()} {
		if timer != nil {
			timer.Stop()
		}
	}
	r.wake()
	broke := !errors.Is(err, errForgotten)
	if r.hasStrays || broke && r.hadPlayers {
		r.hub.orphan(r.key)
	}
	if broke {
		go r.hub.forget(r)
	}
}

var errForgotten = &protocol.Error{Code: protocol.Unavailable, Message: "this server has let go of the room"}

func (r *replica) stop() { r.Fail(errForgotten) }

func (r *replica) failure() error {
	r.lock()
	defer r.unlock()
	return r.err
}

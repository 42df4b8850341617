// Package replica is one room on this node. It appends its sockets' commands to the room's log, applies what the
// store then delivers, and has the fan-out tell the sockets. A replica has no goroutine of its own and one lock,
// which is taken only in guard.go.
package replica

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/fanout"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Node is what a node's replicas share. Every field is required.
type Node struct {
	ID      uint64
	Store   store.Store
	Pool    *puzzles.Pool
	Metrics *metrics.Metrics
	Logger  *slog.Logger
	Workers *play.Workers
	// SpareTime is where spectators are served.
	SpareTime play.SpareTime
	// Save stores a finished round. It may be called for the same record many times, on many nodes.
	Save func(context.Context, room.Record) error
	// SaveEvent is the same for an event's standings and replays.
	SaveEvent func(context.Context, *room.EventRecord) error
	// AttemptStarted, if set, notes that an attempt's countdown has begun. It too may be called many times, on many nodes.
	AttemptStarted func(ctx context.Context, origin protocol.Origin, player, watch string) error
	// NameInGroup gives a member's name. It is empty for anyone else.
	NameInGroup func(ctx context.Context, group, player string) (string, error)
	// Seated, if set, hears of each player whom this node has let into a room that is not unlisted. It runs under the room's lock.
	Seated func(player, roomID string)
	// Draining is set once the node has begun to send its sockets away.
	Draining atomic.Bool
	// ClockStepped is told of each step in the store's clock that a room notices.
	ClockStepped func(by time.Duration)
	// Ended is called once for each replica, with no lock held, when it fails or is stopped. leftSockets says that
	// the room's log may still have sockets of this node.
	Ended func(r *Replica, leftSockets bool)
}

// Replica is safe for concurrent use.
type Replica struct {
	node  *Node
	key   string
	log   appender
	inbox inbox
	rates roomRates

	guard
	// The rest is under the guard's lock.
	clock    *play.Clock
	history  history
	fanout   *fanout.Fanout
	roster   roster
	needs    needs
	presence presence
	calls    calls
	drawings drawings
	// listener is onChange, bound once.
	listener func(room.Change)
}

// New makes a replica, which is of no use until it is open. The payer, which may be nil, is charged for
// the room's own solving until it has a member.
func New(node *Node, key string, payer puzzles.Payer) *Replica {
	r := &Replica{node: node, key: key, rates: newRoomRates(), clock: play.NewClock(node.Store.Now, node.ClockStepped)}
	r.log.clock = r.clock
	r.listener = r.onChange
	r.history.live = new(room.Room)
	r.fanout = fanout.New(fanoutOwner{r}, node.Metrics)
	r.roster = roster{node: node.ID, log: &r.log, members: map[uint64]*Member{}, payer: payer}
	r.needs.replica, r.presence.replica, r.calls.replica = r, r, r
	return r
}

// Key is the room's key in the store.
func (r *Replica) Key() string { return r.key }

// Open replays the room's stored history, and then serves it. Err says whether that worked.
func (r *Replica) Open(ctx context.Context) {
	log, err := r.node.Store.Follow(ctx, r.key, follower{r})
	if err == nil {
		r.log.Log = log
	}
	_ = r.locked(func() {
		r.emptyInbox()
		if err != nil {
			r.fail(err)
		} else if r.failure == nil {
			r.goLive()
		}
	})
}

func (r *Replica) goLive() {
	r.state = live
	r.inbox.bounded.Store(true)
	r.roster.takeOver(r.history.live)
	r.needs.changed = true
	r.react()
}

// Unfollow closes the room's log without waiting. It must come after Open has returned.
func (r *Replica) Unfollow() {
	if r.log.Log != nil {
		r.log.Close()
	}
}

var errStopped = &protocol.Error{Code: protocol.Unavailable, Message: "this server has let go of the room"}

// Stop closes any sockets, and ends the replica's timers.
func (r *Replica) Stop() { _ = r.locked(func() { r.fail(errStopped) }) }

// Err says why the replica has failed, or gives nil.
func (r *Replica) Err() error { return r.locked(func() {}) }

// apply takes in entries from the store.
func (r *Replica) apply(entries []store.Entry) {
	r.fanout.Committed()
	for _, entry := range entries {
		delayEnded, err := r.history.apply(entry, r.listener)
		if err != nil {
			r.node.Logger.Error("a room's log cannot be applied", "room", r.key, "entry", entry.Seq, "error", err)
			r.fail(err)
			return
		}
		if delayEnded {
			r.fanout.HearDelayed(room.Change{Kind: room.StateChanged})
		}
		r.drawings.judge(r.history.live)
	}
	r.clock.Observe(r.history.live.LastEntryAt())
	if r.state == live {
		r.react()
	}
}

// react does what a batch of entries calls for.
func (r *Replica) react() {
	r.advanceDelayed()
	r.fanout.Pace()
	if r.needs.changed {
		r.needs.serve()
		r.measureRoundTrips()
	}
	if r.history.claimCheckpoint() {
		r.spawn(r.checkpoint)
	}
	r.wakeWaiters()
}

// Sync returns once the replica holds every entry that was stored before the call.
func (r *Replica) Sync(ctx context.Context) error {
	err := r.log.Sync(ctx)
	if failure := r.locked(r.emptyInbox); failure != nil {
		return failure
	}
	return err
}

// View gives the room as a spectator sees it, with everything confirmed so far.
func (r *Replica) View(ctx context.Context) (view protocol.Room, err error) {
	err = r.read(ctx, func() {
		r.advanceDelayed()
		view = r.fanout.SpectatorView()
	})
	return view, err
}

// read runs look under the lock, once the room has everything that is confirmed and no deadline is overdue.
func (r *Replica) read(ctx context.Context, look func()) error {
	if err := r.Sync(ctx); err != nil {
		return err
	}
	var asked int64
	return r.await(ctx, func() bool {
		if asked == 0 {
			asked = r.clock.Now()
		}
		// A room that nobody held may have a deadline to catch up with.
		if r.needs.deadline != 0 && r.needs.deadline <= asked {
			return false
		}
		look()
		return true
	})
}

// StartBoard is as room.Room.StartBoard, with everything confirmed so far.
func (r *Replica) StartBoard(ctx context.Context) (rows []string, err error) {
	if err := r.Sync(ctx); err != nil {
		return nil, err
	}
	err = r.await(ctx, func() bool {
		rows = r.history.live.StartBoard()
		return true
	})
	return rows, err
}

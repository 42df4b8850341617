// Package registry decides which rooms this node holds: each that has a client here, and for a moment any that a
// request or the sweeper looks at. No node owns a room.
package registry

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/play/replica"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
)

// openTimeout allows for the store's queue of rooms to open, which is long just after another node has died.
const openTimeout = time.Minute

// Config is what a Registry works with. Every field is required.
type Config struct {
	Store     store.Store
	Node      uint64
	Directory *directory.Directory
	Pool      *puzzles.Pool
	Metrics   *metrics.Metrics
	Logger    *slog.Logger
	// Save stores a finished round. It may be called for the same record many times, on many nodes.
	Save func(context.Context, room.Record) error
	// SaveEvent is the same for an event's standings and replays.
	SaveEvent func(context.Context, *room.EventRecord) error
	// AttemptStarted, if set, notes that an attempt's countdown has begun. It too may be called many times, on many nodes.
	AttemptStarted func(ctx context.Context, origin protocol.Origin, player, watch string) error
	// NameInGroup gives a member's name. It is empty for anyone else.
	NameInGroup func(ctx context.Context, group, player string) (string, error)
	// Seated hears of each player whom this node has let into a room, and must not wait for anything.
	Seated func(player, roomID string)
	// RevokedSince lists players who have lost their right to play since a time.
	RevokedSince func(ctx context.Context, unixMS int64) ([]identity.Revocation, error)
	// RevokedAmong picks out those who have lost it at any time.
	RevokedAmong func(ctx context.Context, players []string) ([]identity.Revocation, error)
	// Waits are those of new rooms. The zero value is the default.
	Waits room.Waits
	// HideNames is as in server.Config.
	HideNames bool
	// MaxRooms bounds the rooms in this node's memory.
	MaxRooms int
}

// Registry is safe for concurrent use.
type Registry struct {
	config  Config
	node    *replica.Node
	nodes   directory.Nodes
	orphans orphans

	mu    sync.Mutex
	rooms map[string]*holding
}

// holding is a replica with what the registry knows of it.
type holding struct {
	*replica.Replica
	// opened is closed once the opening has succeeded or failed.
	opened chan struct{}
	// written is for the upkeep's goroutine alone.
	written directory.Written

	// The rest is under the registry's lock.
	isOpen, leaving bool
	holders         int
	releasedAt      time.Time
}

// New starts the background work that Close ends.
func New(config Config) *Registry {
	g := &Registry{config: config, nodes: directory.Nodes{Store: config.Store}, rooms: map[string]*holding{}}
	g.orphans = orphans{limit: config.MaxRooms, tries: map[string]int{}}
	// Every room notices the same step, and one line says it.
	seldom := &rate.Sometimes{Interval: 5 * time.Second}
	g.node = &replica.Node{
		ID: config.Node, Store: config.Store, Pool: config.Pool, Metrics: config.Metrics, Logger: config.Logger,
		Save: config.Save, SaveEvent: config.SaveEvent, AttemptStarted: config.AttemptStarted, Seated: config.Seated,
		NameInGroup: config.NameInGroup,
		Workers:     play.NewWorkers(), Ended: g.ended,
		ClockStepped: func(by time.Duration) {
			seldom.Do(func() {
				config.Logger.Warn("the store's clock has stepped; play goes on, and the rounds under way are unranked", "by", by)
			})
		},
	}
	config.Metrics.ReportRoomFormat(room.Format)
	g.startChores()
	return g
}

// Drain says that the sockets which end from now on were sent away by this node.
func (g *Registry) Drain() { g.node.Draining.Store(true) }

// Close ends background work and lets go of every room. The sockets must have been closed first.
func (g *Registry) Close(ctx context.Context) {
	g.node.Workers.Stop()
	var group errgroup.Group
	group.SetLimit(64)
	for _, h := range g.held() {
		group.Go(func() error {
			g.putAway(ctx, h)
			g.forget(h.Replica)
			return nil
		})
	}
	_ = group.Wait() // none returns an error
}

// held lists the rooms that are open.
func (g *Registry) held() []*holding {
	g.mu.Lock()
	defer g.mu.Unlock()
	open := make([]*holding, 0, len(g.rooms))
	for _, h := range g.rooms {
		if h.isOpen {
			open = append(open, h)
		}
	}
	return open
}

// acquire gives the room, which the caller must release. If that opens it, the payer in ctx pays for its solving
// until it has a member.
func (g *Registry) acquire(ctx context.Context, key string) (*holding, error) {
	h, err := g.hold(key, puzzles.PayerOf(ctx))
	if errors.Is(err, errNoSpace) {
		g.config.Metrics.Refusals.WithLabelValues("rooms").Inc()
		return nil, protocol.Errorf(protocol.Unavailable, "this server holds its limit of %d rooms (--max-rooms)", g.config.MaxRooms).
			Because("server_full")
	} else if err != nil {
		return nil, err
	}
	select {
	case <-h.opened:
		err = h.Err()
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		g.release(h)
		return nil, err
	}
	return h, nil
}

var errNoSpace = errors.New("no space for another room")

func (g *Registry) hold(key string, payer puzzles.Payer) (*holding, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	h := g.rooms[key]
	if h == nil {
		if len(g.rooms) >= g.config.MaxRooms {
			return nil, errNoSpace
		}
		h = &holding{Replica: replica.New(g.node, key, payer), opened: make(chan struct{})}
		// Others come to wait for the same opening, so it must not end with this caller's context.
		if !g.node.Workers.Go(func(ctx context.Context) { g.open(ctx, h) }) {
			return nil, &protocol.Error{Code: protocol.Draining, Message: "this server is shutting down"}
		}
		g.rooms[key] = h
		g.config.Metrics.Rooms.Inc()
	}
	h.holders++
	return h, nil
}

func (g *Registry) open(ctx context.Context, h *holding) {
	defer close(h.opened)
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	h.Open(ctx)
	g.mu.Lock()
	h.isOpen = true
	g.mu.Unlock()
	if h.Err() != nil {
		g.forget(h.Replica)
		return
	}
	g.catchUp(ctx, h)
}

func (g *Registry) release(h *holding) {
	g.mu.Lock()
	defer g.mu.Unlock()
	h.holders--
	h.releasedAt = time.Now()
}

// ended may run on one of the store's goroutines, which must not close a log.
func (g *Registry) ended(r *replica.Replica, leftSockets bool) {
	if leftSockets {
		g.orphans.add(r.Key(), 0)
	}
	go g.forget(r)
}

func (g *Registry) forget(r *replica.Replica) { g.forgetIf(r, func() bool { return true }) }

// forgetIf closes the log under the registry's lock, since a node may follow a room only once at a time.
func (g *Registry) forgetIf(r *replica.Replica, still func() bool) {
	g.mu.Lock()
	h := g.rooms[r.Key()]
	if h == nil || h.Replica != r || !h.isOpen || !still() {
		g.mu.Unlock()
		return
	}
	r.Unfollow()
	delete(g.rooms, r.Key())
	g.config.Metrics.Rooms.Dec()
	g.mu.Unlock()
	r.Stop()
}

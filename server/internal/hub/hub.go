// Package hub joins sockets to rooms. It keeps a replica of each room that has a client on this node,
// appends their commands to the room's log, and tells them what the log then says. No node owns a room.
package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/metrics"
	"github.com/lightsout/lightsout/server/internal/puzzles"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	storeTimeout = 5 * time.Second
	// linger keeps a room that nobody holds, so that a reload finds it and its needs get served.
	linger = 10 * time.Second
)

// Config is what a Hub works with. Every field is required.
type Config struct {
	Store   store.Store
	Node    uint64
	Pool    *puzzles.Pool
	Metrics *metrics.Metrics
	Logger  *slog.Logger
	// Save stores a finished round. It may be called for the same record many times, on many nodes.
	Save func(context.Context, room.Record) error
	// RevokedSince lists players who have lost their right to play since a time.
	RevokedSince func(ctx context.Context, unixMS int64) ([]string, error)
	// RoomTTL is how long a room is kept after its last entry.
	RoomTTL time.Duration
	// MaxRooms bounds the rooms in this node's memory, and MaxStoredRooms those in the store.
	MaxRooms, MaxStoredRooms int
}

// Hub is safe for concurrent use.
type Hub struct {
	Config
	// ctx ends at Close, and with it all background work.
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	// format is the newest room format that every live node knows.
	format atomic.Int64

	mu     sync.Mutex
	rooms  map[string]*replica
	closed bool
	// orphaned holds rooms whose logs may still have sockets of this node, with the failed tries to reopen each.
	orphaned map[string]int
}

// New starts a hub's background work, which Close ends.
func New(config Config) *Hub {
	h := &Hub{Config: config, rooms: map[string]*replica{}, orphaned: map[string]int{}}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.format.Store(1)
	h.every(time.Second, h.tendRooms)
	h.every(time.Second, newObituary(h).check)
	h.every(time.Second, h.reopenOrphaned)
	h.every(2*time.Second, newRevocations(h).check)
	h.every(min(2*time.Second, h.visitPeriod()), h.sweep)
	return h
}

func (h *Hub) every(period time.Duration, chore func(context.Context) error) {
	h.workers.Go(func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for {
			select {
			case <-h.ctx.Done():
				return
			case <-ticker.C:
			}
			ctx, cancel := context.WithTimeout(h.ctx, storeTimeout)
			// The store reports its own outages, and every chore is simply done again.
			if err := chore(ctx); err != nil && h.ctx.Err() == nil && h.Store.Err() == nil {
				h.Logger.Warn("a background chore failed", "error", err)
			}
			cancel()
		}
	})
}

// Close ends background work and lets go of every room. The sockets must have been closed first.
func (h *Hub) Close(ctx context.Context) {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.cancel()
	h.workers.Wait()
	var group errgroup.Group
	group.SetLimit(64)
	for _, r := range h.held() {
		group.Go(func() error {
			r.checkpoint(ctx)
			h.forget(r)
			return nil
		})
	}
	_ = group.Wait() // none returns an error
}

// spawn runs work in the background, unless the hub has closed.
func (h *Hub) spawn(work func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.workers.Go(work)
	}
}

// held lists the rooms that are open.
func (h *Hub) held() []*replica {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(h.rooms)), func(r *replica) bool { return !r.isOpen })
}

var errRoomNotFound = &protocol.Error{Code: protocol.RoomNotFound, Message: "there is no such room; it may have expired or been closed"}

// acquire gives the room's replica, which the caller must release.
func (h *Hub) acquire(ctx context.Context, key string) (*replica, error) {
	h.mu.Lock()
	r := h.rooms[key]
	if r == nil {
		if err := h.refuseRoomLocked(); err != nil {
			h.mu.Unlock()
			return nil, err
		}
		r = newReplica(h, key)
		h.rooms[key] = r
		h.Metrics.Rooms.Inc()
		// Others come to wait for the same opening, so it must not end with this caller's context.
		h.workers.Go(func() { h.open(r) })
	}
	r.holders++
	h.mu.Unlock()

	var err error
	select {
	case <-r.opened:
		err = r.failure()
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		h.release(r)
		return nil, err
	}
	return r, nil
}

func (h *Hub) refuseRoomLocked() error {
	if h.closed {
		return &protocol.Error{Code: protocol.Draining, Message: "this server is shutting down"}
	}
	if len(h.rooms) >= h.MaxRooms {
		h.Metrics.Refusals.WithLabelValues("rooms").Inc()
		return &protocol.Error{Code: protocol.Unavailable, Message: fmt.Sprintf("this server holds its limit of %d rooms (--max-rooms)", h.MaxRooms)}
	}
	return nil
}

func (h *Hub) open(r *replica) {
	defer close(r.opened)
	ctx, cancel := context.WithTimeout(h.ctx, storeTimeout)
	defer cancel()
	log, err := h.Store.Follow(ctx, r.key, r)
	if err != nil {
		r.Fail(err)
	} else {
		r.begin(log)
	}
	h.mu.Lock()
	r.isOpen = true
	h.mu.Unlock()
	if r.failure() != nil {
		h.forget(r)
	}
}

func (h *Hub) release(r *replica) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.holders--
	r.releasedAt = time.Now()
}

func (h *Hub) forget(r *replica) { h.forgetIf(r, func() bool { return true }) }

// forgetIf closes the log under the hub's lock, since a node may follow a room only once at a time.
func (h *Hub) forgetIf(r *replica, still func() bool) {
	h.mu.Lock()
	if h.rooms[r.key] != r || !r.isOpen || !still() {
		h.mu.Unlock()
		return
	}
	if r.log != nil {
		r.log.Close()
	}
	delete(h.rooms, r.key)
	h.Metrics.Rooms.Dec()
	h.mu.Unlock()
	r.stop()
}

// Explain turns any error from the hub or the store into what a client is told.
func Explain(err error) *protocol.Error {
	if known, ok := errors.AsType[*protocol.Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return errRoomNotFound
	case errors.Is(err, store.ErrBusy):
		return &protocol.Error{Code: protocol.Unavailable, Message: "the server has more to store than it can keep up with"}
	case errors.Is(err, store.ErrDiverged):
		return &protocol.Error{Code: protocol.Unavailable, Message: "the room is being reloaded from storage"}
	case errors.Is(err, room.ErrNewerFormat):
		return &protocol.Error{Code: protocol.Unavailable, Message: "this room needs a newer server than this one"}
	}
	return &protocol.Error{Code: protocol.Unavailable, Message: "the server cannot use its storage just now; play resumes when it can"}
}

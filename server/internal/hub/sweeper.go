package hub

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

// visitsIndex holds every stored room, by when the sweeper is next to look at it. A visit is what ends the
// race that everyone walked away from, takes an empty room out of the lobby, and deletes an old one.
const visitsIndex = "rooms"

const (
	visitsASweep   = 300
	parallelVisits = 32
)

func scheduleVisit(change *store.Change, key string, at int64) {
	change.Add = append(change.Add, store.Member{Index: visitsIndex, Name: key, Score: at})
}

// visitPeriod is how soon the sweeper returns to a room in which something may still happen.
func (h *Hub) visitPeriod() time.Duration { return min(time.Minute, max(time.Second, h.RoomTTL/4)) }

func (h *Hub) sweep(ctx context.Context) error {
	now := h.Store.Now()
	due, err := h.Store.Range(ctx, store.Query{Index: visitsIndex, Min: store.MinScore, Max: now, Limit: visitsASweep})
	if err != nil || len(due) == 0 {
		return err
	}
	// Putting the visits off keeps other nodes from making them too, and retries any that fails here.
	var claim store.Change
	for _, member := range due {
		scheduleVisit(&claim, member.Name, now+h.visitPeriod().Milliseconds())
	}
	if err := h.Store.Commit(ctx, claim); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelVisits)
	for _, member := range due {
		group.Go(func() error { return h.visit(ctx, member.Name) })
	}
	return group.Wait()
}

func (h *Hub) visit(ctx context.Context, key string) error {
	// Holding the room is enough to have its needs served and its dead nodes buried.
	r, err := h.acquire(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return h.remove(ctx, key)
	} else if err != nil {
		return err
	}
	defer h.release(r)
	r.lock()
	next, expired := r.nextVisit()
	listed := r.listing() != nil
	r.unlock()
	if expired {
		return h.remove(ctx, key)
	}
	var change store.Change
	scheduleVisit(&change, key, next)
	if !listed {
		unlist(&change, key)
	}
	return h.Store.Commit(ctx, change)
}

func (r *replica) idleFor() time.Duration {
	return time.Duration(r.hub.Store.Now()-r.room.LastEntryAt()) * time.Millisecond
}

func (r *replica) nextVisit() (at int64, expired bool) {
	now, needs := r.hub.Store.Now(), r.room.Needs()
	busy := r.spectatorCount() > 0 || len(r.sockets) > 0 || len(needs.Records) > 0 || len(needs.Plans) > 0 || needs.Deadline != 0
	for range r.room.Sockets() {
		busy = true
	}
	if busy {
		return now + r.hub.visitPeriod().Milliseconds(), false
	}
	wait := r.hub.RoomTTL - r.idleFor()
	if r.listing() != nil {
		wait = min(wait, max(r.hub.visitPeriod(), listedWhileEmpty-r.idleFor()))
	}
	return now + wait.Milliseconds(), wait <= 0
}

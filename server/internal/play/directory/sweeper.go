package directory

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/play"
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

// VisitPeriod is how soon the sweeper returns to a room in which something may still happen.
func (d *Directory) VisitPeriod() time.Duration {
	return min(time.Minute, max(time.Second, d.Limits().RoomTTL/4))
}

// Sweeper visits the rooms that are due. It is for one goroutine.
type Sweeper struct {
	*Directory
	// Hold opens a room on this node for a while, which has its needs served, and gives its status.
	Hold func(ctx context.Context, key string) (play.Status, error)
	// Shelve empties a room's chat.
	Shelve func(ctx context.Context, key string) error
	// skip is how many due rooms to pass over. A full store cannot put visits off, so the rooms that stay would
	// otherwise hide those behind them for good.
	skip int
}

// Sweep makes one round of visits.
func (s *Sweeper) Sweep(ctx context.Context) error {
	now := s.Store.Now()
	due, err := s.Store.Range(ctx, store.Query{Index: visitsIndex, Min: store.MinScore, Max: now, Offset: s.skip, Limit: visitsASweep})
	if err != nil || len(due) == 0 {
		s.skip = 0
		return err
	}
	// Putting the visits off keeps other nodes from making them too, and retries any that fails here.
	var claim store.Change
	for _, member := range due {
		scheduleVisit(&claim, member.Name, now+s.VisitPeriod().Milliseconds())
	}
	switch err := s.Store.Commit(ctx, claim); {
	case errors.Is(err, store.ErrFull) && len(due) == visitsASweep:
		s.skip += visitsASweep
	case err == nil || errors.Is(err, store.ErrFull):
		s.skip = 0
	default:
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelVisits)
	for _, member := range due {
		group.Go(func() error { return s.visit(ctx, member.Name) })
	}
	return group.Wait()
}

func (s *Sweeper) visit(ctx context.Context, key string) error {
	status, err := s.Hold(ctx, key)
	ttl := s.Limits().RoomTTL
	if err == nil && !status.Busy && status.Idle >= ttl {
		ttl, err = s.lifetime(ctx, key, status.Work)
		if err == nil && status.Idle < ttl && status.Work.HasChat {
			err = s.Shelve(ctx, key)
		}
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && !status.Busy && status.Idle >= ttl {
		return s.remove(ctx, key)
	} else if err != nil {
		return err
	}
	var change store.Change
	wait := ttl - status.Idle
	if lobbyLine(status) == nil {
		unlist(&change, key)
	} else {
		wait = min(wait, max(s.VisitPeriod(), listedWhileEmpty-status.Idle))
	}
	if status.Busy {
		wait = s.VisitPeriod()
	}
	scheduleVisit(&change, key, s.Store.Now()+wait.Milliseconds())
	return s.Store.Commit(ctx, change)
}

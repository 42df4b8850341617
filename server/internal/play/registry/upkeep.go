package registry

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/store"
)

// linger keeps a room that nobody holds, so that a reload finds it and its needs get served.
const linger = 10 * time.Second

// beatEvery is how often each room is asked whether it wants a beat. One pass for all lets their entries share a commit.
const beatEvery = 500 * time.Millisecond

func (g *Registry) startChores() {
	g.every(beatEvery, g.beat)
	g.every(time.Second, g.tendRooms)
	g.every(time.Second, g.dismissDeadNodes)
	g.every(time.Second, g.reopenOrphans)
	g.every(2*time.Second, (&revocations{registry: g, since: g.config.Store.Now()}).check)
	sweeper := &directory.Sweeper{Directory: g.config.Directory, Hold: g.visit, Shelve: g.shelve}
	g.every(min(2*time.Second, sweeper.VisitPeriod()), sweeper.Sweep)

	// A clock notices a step only when it is read, and no room may be open to read one. This goes on while the store is idle.
	clock := play.NewClock(g.config.Store.Now, g.node.ClockStepped)
	g.node.Workers.Go(func(life context.Context) {
		for ticks := time.Tick(time.Second); life.Err() == nil; {
			clock.Now()
			select {
			case <-life.Done():
			case <-ticks:
			}
		}
	})
}

func (g *Registry) every(period time.Duration, chore func(context.Context) error) {
	g.node.Workers.Go(func(life context.Context) {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for {
			select {
			case <-life.Done():
				return
			case <-ticker.C:
			}
			store.AwaitAwake(life, g.config.Store)
			ctx, cancel := context.WithTimeout(life, play.StoreTimeout)
			// The store itself reports being down or full, and every chore is simply done again.
			err := chore(ctx)
			if err != nil && life.Err() == nil && g.config.Store.Err() == nil && !errors.Is(err, store.ErrFull) {
				g.config.Logger.Warn("a background chore failed", "error", err)
			}
			cancel()
		}
	})
}

func (g *Registry) visit(ctx context.Context, key string) (play.Status, error) {
	h, err := g.acquire(ctx, key)
	if err != nil {
		return play.Status{}, err
	}
	defer g.release(h)
	return h.Status()
}

// beat waits for nothing, so that no slow chore can make a room miss its beat.
func (g *Registry) beat(context.Context) error {
	if err := g.config.Store.Err(); err != nil && !errors.Is(err, store.ErrPartial) {
		return err
	}
	for _, h := range g.held() {
		h.Beat()
	}
	return nil
}

func (g *Registry) tendRooms(ctx context.Context) error {
	now, update := time.Now(), g.config.Directory.NewUpdate()
	for _, h := range g.held() {
		if status, err := h.Tend(now); err == nil {
			update.Add(h.Key(), status, &h.written, now)
		}
		g.letGoIfIdle(h, now)
	}
	return update.Commit(ctx)
}

func (g *Registry) letGoIfIdle(h *holding, now time.Time) {
	idle := func() bool {
		return h.holders == 0 && now.Sub(h.releasedAt) >= min(linger, g.config.Directory.VisitPeriod())
	}
	g.mu.Lock()
	leaving := idle() && !h.leaving
	h.leaving = h.leaving || leaving
	g.mu.Unlock()
	if leaving {
		g.node.Workers.Go(func(ctx context.Context) {
			h.Release()
			g.putAway(ctx, h)
			g.forgetIf(h.Replica, func() bool {
				h.leaving = false
				return idle()
			})
		})
	}
}

// dismissDeadNodes marks the players of dead nodes offline.
func (g *Registry) dismissDeadNodes(ctx context.Context) error {
	roomsOf := map[uint64][]*holding{}
	for _, h := range g.held() {
		for _, node := range h.OtherNodes() {
			roomsOf[node] = append(roomsOf[node], h)
		}
	}
	dead, err := g.nodes.Check(ctx, slices.Collect(maps.Keys(roomsOf)))
	for _, node := range dead {
		for _, h := range roomsOf[node] {
			h.DismissNode(node)
		}
	}
	return err
}

// revocations puts banned and deleted players, and devices that were signed out, out of the rooms that they are in.
type revocations struct {
	registry *Registry
	since    int64
}

func (v *revocations) check(ctx context.Context) error {
	now := v.registry.config.Store.Now()
	// The store's clock may have stepped back since the last check.
	players, err := v.registry.config.RevokedSince(ctx, min(v.since, now))
	if err != nil {
		return err
	}
	v.since = now
	if len(players) > 0 {
		v.registry.Revoke(players)
	}
	return nil
}

package registry

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/identity"
	"github.com/lightsout/lightsout/server/internal/play/directory"
	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// roomsAtATime bounds the rooms that are looked up at once for one player.
	roomsAtATime     = 256
	parallelErasures = 16
)

func byPlayer(revocations []identity.Revocation) map[string]identity.Revocation {
	revoked := map[string]identity.Revocation{}
	for _, revocation := range revocations {
		revoked[revocation.ID] = revocation
	}
	return revoked
}

// catchUp gives a room the bans, the deletions and the server's setting for names that it missed while no node held it.
// That comes before anyone is let in, so nobody reads those names and lines.
func (g *Registry) catchUp(ctx context.Context, h *holding) {
	h.HideNames(g.config.HideNames)
	if named := h.Named(); len(named) > 0 {
		// The store reports its own failures, and a game must not wait for this.
		revoked, _ := g.config.RevokedAmong(ctx, named)
		h.Revoke(byPlayer(revoked))
	}
}

// putAway leaves a room in the store for a time in which no node holds it. An erasure marks its player and then looks
// up their rooms, and this does the two the other way round, so one of them finds the other.
func (g *Registry) putAway(ctx context.Context, h *holding) {
	if named := h.Named(); len(named) > 0 {
		// After a failure, the sweeper's next visit does it again.
		_ = g.config.Directory.NoteNames(ctx, h.Key(), named)
		if revoked, _ := g.config.RevokedAmong(ctx, named); len(revoked) > 0 {
			h.Revoke(byPlayer(revoked))
			_ = h.Sync(ctx) // Settle would wait for workers, which a shutdown has stopped.
		}
	}
	h.Checkpoint(ctx)
}

// Erase takes the names and lines of players who are banned or deleted out of every room, with its log and its line in the
// lobby. Rooms that only other nodes hold follow within seconds. After an error, call it again.
func (g *Registry) Erase(ctx context.Context, revocations []identity.Revocation) error {
	revoked, rooms := byPlayer(revocations), map[string]bool{}
	for _, h := range g.held() {
		for _, player := range h.Named() {
			if _, found := revoked[player]; found {
				rooms[h.Key()] = true
			}
		}
	}
	for more := true; more; clear(rooms) {
		more = false
		for player := range revoked {
			keys, err := g.config.Directory.RoomsNaming(ctx, player, roomsAtATime)
			if err != nil {
				return err
			}
			more = more || len(keys) == roomsAtATime
			for _, key := range keys {
				rooms[key] = true
			}
		}
		var group errgroup.Group
		group.SetLimit(parallelErasures)
		for key := range rooms {
			group.Go(func() error { return g.eraseIn(ctx, key, revoked) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (g *Registry) eraseIn(ctx context.Context, key string, revoked map[string]identity.Revocation) error {
	err := g.withRoom(ctx, key, func(ctx context.Context, h *holding) error {
		// A room that has just opened may have evicted them already.
		err := h.Settle(ctx)
		if err == nil {
			h.Revoke(revoked)
			err = h.Settle(ctx)
		}
		if err != nil {
			return err
		}
		status, err := h.Status()
		if err != nil {
			return err
		}
		update := g.config.Directory.NewUpdate()
		update.Add(key, status, new(directory.Written), time.Now())
		return errors.Join(update.Commit(ctx), g.config.Directory.NoteNames(ctx, key, without(h.Named(), revoked)))
	})
	// A room that cannot be opened shows no names, and must not hold the others up.
	if err != nil && (errors.Is(err, store.ErrNotFound) || g.config.Store.Err() == nil && ctx.Err() == nil && !isPassing(err)) {
		return g.config.Directory.NoteNames(ctx, key, nil)
	}
	return err
}

// isPassing reports whether trying again may help.
func isPassing(err error) bool {
	_, refused := errors.AsType[*protocol.Error](err)
	return refused || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, store.ErrBusy) || errors.Is(err, store.ErrConflict)
}

func without(players []string, revoked map[string]identity.Revocation) []string {
	return slices.DeleteFunc(players, func(player string) bool {
		_, found := revoked[player]
		return found
	})
}

// Revoke is as replica.Replica.Revoke, for the rooms that this node holds.
func (g *Registry) Revoke(revocations []identity.Revocation) {
	revoked := byPlayer(revocations)
	for _, h := range g.held() {
		h.Revoke(revoked)
	}
}

func (g *Registry) shelve(ctx context.Context, key string) error {
	return g.withRoom(ctx, key, func(ctx context.Context, h *holding) error { return h.Shelve(ctx) })
}

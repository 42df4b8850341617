package registry

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/identity"
)

func evictions(players []identity.Revocation) map[string]*room.Evict {
	entries := map[string]*room.Evict{}
	for _, player := range players {
		entries[player.ID] = &room.Evict{Player: player.ID, Deleted: player.Deleted}
	}
	return entries
}

// evictRevoked catches a room up with the bans and deletions that it missed while no node held it. It comes
// before anyone is let in, so nobody reads those players' lines.
func (g *Registry) evictRevoked(ctx context.Context, h *holding) {
	names := h.Names()
	if len(names) == 0 {
		return
	}
	// The store reports its own failures, and a game must not wait for this.
	if players, _ := g.config.RevokedAmong(ctx, slices.Collect(maps.Keys(names))); len(players) > 0 {
		h.Evict(evictions(players))
	}
}

// Waiting lists a room's waiting room for its host or a moderator.
func (g *Registry) Waiting(ctx context.Context, id, player string) (waiting []room.Guest, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		waiting, err = h.Waiting(ctx, player)
		return err
	})
	return waiting, err
}

// Talk is as replica.Replica.Talk.
func (g *Registry) Talk(ctx context.Context, id string) (lines []protocol.Line, names map[string]string, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		lines, names, err = h.Talk(ctx)
		return err
	})
	return lines, names, err
}

// Live lists the rooms that have a socket on this node, private ones too, the fullest first.
func (g *Registry) Live() []protocol.Listing {
	live := []protocol.Listing{}
	for _, h := range g.held() {
		if listing := h.Listing(); listing != nil {
			live = append(live, *listing)
		}
	}
	slices.SortFunc(live, func(a, b protocol.Listing) int {
		return cmp.Or(b.Online+b.Spectators-a.Online-a.Spectators, cmp.Compare(a.Watch, b.Watch))
	})
	return live
}

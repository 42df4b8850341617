package registry

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
)

// Outsiders is for a room's host or a moderator.
func (g *Registry) Outsiders(ctx context.Context, id, player string) (listed room.Outsiders, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		listed, err = h.Outsiders(ctx, player)
		return err
	})
	return listed, err
}

// Talk is as replica.Replica.Talk.
func (g *Registry) Talk(
	ctx context.Context, id string, quoted protocol.Line,
) (lines []protocol.Line, names map[string]string, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		lines, names, err = h.Talk(ctx, quoted)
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
	slices.SortFunc(live, BusiestFirst)
	return live
}

// BusiestFirst orders rooms by the people in them.
func BusiestFirst(a, b protocol.Listing) int {
	return cmp.Or(b.Online+b.Spectators-a.Online-a.Spectators, cmp.Compare(a.Watch, b.Watch))
}

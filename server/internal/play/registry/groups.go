package registry

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/server/internal/play"
)

// Group is as replica.Replica.Group.
func (g *Registry) Group(ctx context.Context, id, visitor string) (group, player string, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		group, player, err = h.Group(ctx, visitor)
		return err
	})
	return group, player, err
}

// Expel sends a player who has left a group away from one of its rooms, if that still exists.
func (g *Registry) Expel(ctx context.Context, id, player string) error {
	err := g.withRoom(ctx, id, func(ctx context.Context, h *holding) error { return h.Expel(ctx, player) })
	if err != nil && errors.Is(play.Explain(err), play.ErrRoomNotFound) {
		return nil
	}
	return err
}

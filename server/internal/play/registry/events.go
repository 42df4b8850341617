package registry

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
)

// RoomOfCode gives the id of the event that lets racers in by a code, or directory.ErrNoSuchCode.
func (g *Registry) RoomOfCode(ctx context.Context, code string) (string, error) {
	id, err := g.config.Directory.RoomOfCode(ctx, code)
	if err != nil {
		return "", err
	}
	open := false
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		open, err = h.DoorIsOpen(ctx)
		return err
	})
	if err == nil && !open || err != nil && errors.Is(play.Explain(err), play.ErrRoomNotFound) {
		return "", directory.ErrNoSuchCode
	}
	return id, err
}

// Scoreboard gives an event's standings to its host.
func (g *Registry) Scoreboard(ctx context.Context, id, player string) (standings protocol.Scoreboard, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		standings, err = h.Scoreboard(ctx, player)
		return err
	})
	return standings, err
}

package registry

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/play/directory"
)

// TargetOfCode gives the group, or the event that lets racers in, that a code leads to. Otherwise it gives directory.ErrNoSuchCode.
func (g *Registry) TargetOfCode(ctx context.Context, code string) (directory.Target, error) {
	target, err := g.config.Directory.TargetOfCode(ctx, code)
	if target.Room == "" {
		return target, err
	}
	open := false
	err = g.withRoom(ctx, target.Room, func(ctx context.Context, h *holding) (err error) {
		open, err = h.DoorIsOpen(ctx)
		return err
	})
	if err == nil && !open || err != nil && errors.Is(play.Explain(err), play.ErrRoomNotFound) {
		return directory.Target{}, directory.ErrNoSuchCode
	}
	return target, err
}

// Scoreboard gives an event's standings to its host.
func (g *Registry) Scoreboard(ctx context.Context, id, player string) (standings protocol.Scoreboard, err error) {
	err = g.withRoom(ctx, id, func(ctx context.Context, h *holding) (err error) {
		standings, err = h.Scoreboard(ctx, player)
		return err
	})
	return standings, err
}

// Steering is the answer to a device that asks to steer an event.
type Steering struct {
	Steers bool `json:"steers"`
	// Code is what the host must enter, unless it steers already.
	Code string `json:"code,omitempty"`
	// HasRemote tells the host that another device steers too.
	HasRemote bool `json:"has_remote,omitempty"`
}

// AskToSteer may be repeated, and gives the same code for some minutes.
func (g *Registry) AskToSteer(ctx context.Context, id, player string) (steering Steering, err error) {
	err = g.withEvent(ctx, id, func(ctx context.Context, h *holding, host, remote string) (err error) {
		steering = Steering{Steers: player == host || player == remote, HasRemote: player == host && remote != ""}
		if !steering.Steers {
			steering.Code, err = g.config.Directory.SteeringCode(ctx, h.Key(), player)
		}
		return err
	})
	return steering, err
}

// LetSteer has the device that shows a code steer the host's event, in place of any other. Without a code, none does.
func (g *Registry) LetSteer(ctx context.Context, id, player, code string) error {
	return g.withEvent(ctx, id, func(ctx context.Context, h *holding, host, _ string) (err error) {
		if player != host {
			return protocol.Errorf(protocol.NotHost, "only the host can choose the device that steers an event")
		}
		remote := ""
		if code != "" {
			remote, err = g.config.Directory.PlayerOfSteeringCode(ctx, h.Key(), code)
		}
		if err != nil {
			return err
		}
		return h.SetRemote(ctx, remote)
	})
}

// withEvent is withRoom for an event. A watch id leads nowhere.
func (g *Registry) withEvent(ctx context.Context, id string, use func(ctx context.Context, h *holding, host, remote string) error) error {
	if key, _ := play.KeyOf(id); key == id {
		return play.ErrRoomNotFound
	}
	return g.withRoom(ctx, id, func(ctx context.Context, h *holding) error {
		host, remote, err := h.Remote(ctx)
		if err != nil {
			return err
		}
		return use(ctx, h, host, remote)
	})
}

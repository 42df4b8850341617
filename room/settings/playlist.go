package settings

import (
	"errors"

	"github.com/lightsout/lightsout/protocol"
)

// ResolvePlaylist gives each round's settings, as those of a race. Its error is a *protocol.Error that names the
// round and the setting at fault.
func ResolvePlaylist(items []protocol.PlaylistItem) ([]protocol.Config, error) {
	if len(items) < 1 || len(items) > protocol.MaxPlaylistRounds {
		return nil, protocol.Errorf(protocol.BadSettings, "playlist: it has 1 to %d rounds, not %d", protocol.MaxPlaylistRounds,
			len(items)).
			Because("playlist_length", "max", protocol.MaxPlaylistRounds)
	}
	configs := make([]protocol.Config, len(items))
	for i, item := range items {
		config, err := Resolve(protocol.Settings{
			Mode: protocol.Race, Rule: item.Rule, Width: item.Width, Height: item.Height, Par: item.Par,
			Board: item.Board, Wiring: item.Wiring, Goal: item.Goal, TimeLimitMS: item.TimeLimitMS,
		})
		if min(config.Width, config.Height) > 0 && max(config.Width, config.Height) > protocol.MaxPlaylistSide {
			return nil, protocol.Errorf(protocol.BadSettings, "playlist, round %d: a board is at most %d a side, not %d×%d",
				i+1, protocol.MaxPlaylistSide, config.Width, config.Height).
				Because("playlist_size", "round", i+1, "max", protocol.MaxPlaylistSide)
		}
		if cause, refused := errors.AsType[*protocol.Error](err); refused {
			return nil, inRound(i+1, cause)
		}
		configs[i] = config
	}
	return configs, nil
}

// inRound keeps the cause's own reason, which says what to change, unless that needs figures of its own.
func inRound(number int, cause *protocol.Error) *protocol.Error {
	refusal := protocol.Errorf(protocol.BadSettings, "playlist, round %d: %s", number, cause.Message).
		Because("playlist_round", "round", number)
	if cause.Code == protocol.BadSettings && cause.Reason != "" && cause.Values == "" {
		refusal.Reason = cause.Reason
	}
	return refusal
}

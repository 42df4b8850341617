package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Stage is one round of a playlist, with its board dealt.
type Stage struct {
	Rule        string
	Goal        protocol.Goal
	TimeLimitMS int
	Puzzle      Puzzle
	// Solution clears the board, and is a shortest one if the puzzle is Exact.
	Solution []board.Cell
}

// ResolvePlaylist gives each round's settings, as those of a race. Its error is a *protocol.Error that names the
// round and the setting at fault.
func ResolvePlaylist(items []protocol.PlaylistItem) ([]protocol.Config, error) {
	if len(items) < 1 || len(items) > protocol.MaxPlaylistRounds {
		return nil, refusal(protocol.BadSettings, "playlist: it has 1 to %d rounds, not %d", protocol.MaxPlaylistRounds, len(items)).
			Because("playlist_length", "max", protocol.MaxPlaylistRounds)
	}
	configs := make([]protocol.Config, len(items))
	for i, item := range items {
		config, err := Resolve(protocol.Settings{
			Mode: protocol.Race, Rule: item.Rule, Width: item.Width, Height: item.Height, Par: item.Par,
			Board: item.Board, Wiring: item.Wiring, Goal: item.Goal, TimeLimitMS: item.TimeLimitMS,
		})
		if min(config.Width, config.Height) > 0 && max(config.Width, config.Height) > protocol.MaxPlaylistSide {
			return nil, refusal(protocol.BadSettings, "playlist, round %d: a board is at most %d a side, not %d×%d", i+1, protocol.MaxPlaylistSide, config.Width, config.Height).
				Because("playlist_size", "round", i+1, "max", protocol.MaxPlaylistSide)
		}
		if cause, refused := errors.AsType[*protocol.Error](err); refused {
			return nil, refusal(protocol.BadSettings, "playlist, round %d: %s", i+1, cause.Message).Because("playlist_round", "round", i+1)
		}
		configs[i] = config
	}
	return configs, nil
}

// Outline describes the round without giving its board away.
func (s Stage) Outline() protocol.PlaylistItem {
	return protocol.PlaylistItem{
		Rule: s.Rule, Width: new(s.Puzzle.Board.Width()), Height: new(s.Puzzle.Board.Height()), Par: new(s.Puzzle.Par),
		Goal: s.Goal, TimeLimitMS: new(s.TimeLimitMS),
	}
}

// applyTo gives a room's settings with this round's in place.
func (s Stage) applyTo(config protocol.Config) protocol.Config {
	config.Rule, config.Width, config.Height = s.Rule, s.Puzzle.Board.Width(), s.Puzzle.Board.Height()
	config.Goal, config.TimeLimitMS = s.Goal, s.TimeLimitMS
	return config
}

func checkPlaylist(playlist []Stage, config protocol.Config) error {
	if isEvent := config.Mode == protocol.Event; isEvent != (len(playlist) > 0) || len(playlist) > protocol.MaxPlaylistRounds {
		return errors.New("an event, and no other room, opens with a playlist")
	}
	for i, stage := range playlist {
		start := stage.Puzzle.Board
		if start == nil || checkConfig(stage.applyTo(config)) != nil || !stage.Puzzle.playable(stage.applyTo(config)) ||
			len(stage.Solution) == 0 || slices.ContainsFunc(stage.Solution, func(c board.Cell) bool { return !start.Contains(c.X, c.Y) }) {
			return fmt.Errorf("round %d of the playlist cannot be played", i+1)
		}
	}
	return nil
}

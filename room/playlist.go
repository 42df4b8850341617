package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/settings"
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
		if start == nil || settings.Check(stage.applyTo(config)) != nil || !stage.Puzzle.playable(stage.applyTo(config)) ||
			len(stage.Solution) == 0 || slices.ContainsFunc(stage.Solution, func(c board.Cell) bool { return !start.Contains(c.X, c.Y) }) {
			return fmt.Errorf("round %d of the playlist cannot be played", i+1)
		}
	}
	return nil
}

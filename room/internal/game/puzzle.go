package game

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Puzzle is a start board with its par.
type Puzzle struct {
	Board *board.Board
	Par   int
	Exact bool
	// Wiring is set exactly when the rule is wired.
	Wiring *board.Wiring `json:",omitempty"`
}

// Fits reports whether there is a puzzle, and it has the size and the kind of circuit that the settings name.
func (p *Puzzle) Fits(config protocol.Config) bool {
	if p == nil || p.Board == nil || p.Board.Width() != config.Width || p.Board.Height() != config.Height {
		return false
	}
	if config.Rule == board.Wired {
		return board.Circuit{Wiring: p.Wiring}.Check(config.Width, config.Height) == nil
	}
	return p.Wiring == nil
}

// Playable is Fits for a puzzle that has a light to put out.
func (p *Puzzle) Playable(config protocol.Config) bool { return p.Fits(config) && !p.Board.Dark() }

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

// ApplyTo gives a room's settings with this round's in place.
func (s Stage) ApplyTo(config protocol.Config) protocol.Config {
	config.Rule = s.Rule
	config.Width, config.Height = s.Puzzle.Board.Width(), s.Puzzle.Board.Height()
	config.Goal = s.Goal
	config.TimeLimitMS = s.TimeLimitMS
	return config
}

// ErrNotDealt refuses a new round that must wait for its puzzle, or for earlier rounds to be stored.
var ErrNotDealt = protocol.Errorf(protocol.Busy, "the next board is not ready yet; try again").Because("next_board")

// CanDeal reports whether TakeNext has a puzzle, and the round may begin.
func (g *Game) CanDeal() bool {
	return !g.BehindWithRecords() && (g.Next != nil || g.Options.SameBoard)
}

// TakeNext gives the next round's puzzle, and asks for the one after.
func (g *Game) TakeNext() Puzzle {
	if g.Options.SameBoard {
		return g.Round.Puzzle
	}
	next := *g.Next
	g.DiscardNext()
	return next
}

// DiscardNext asks for another puzzle in place of the one that is waiting or on its way.
func (g *Game) DiscardNext() {
	g.Next = nil
	g.Deals++
}

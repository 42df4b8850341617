package game

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/cells"
)

// maxTimeline is the most presses that a replay keeps.
const maxTimeline = 50_000

// Round is what the rounds of all modes have in common.
type Round struct {
	Number int
	Phase  protocol.Phase
	Puzzle Puzzle

	// DealtAt is when the room was first given this board. It is zero in a round from before this was noted.
	DealtAt int64 `json:",omitempty"`
	// StartsAt is when the round's clock starts. NextAt is when a lobby stops waiting, or the next round follows.
	StartsAt, FinishedAt, NextAt int64 `json:",omitempty"`
	// PausedAt is set while the host holds the clocks.
	PausedAt int64 `json:",omitempty"`
	// OutageMS is how long play has stood still because the server was away.
	OutageMS int64 `json:",omitempty"`

	Assisted  bool           `json:",omitempty"`
	Timeline  cells.Timeline `json:",omitempty"`
	Truncated bool           `json:",omitempty"`

	// The rest is the outcome. A race can have a winner before it is over.
	Winner   *int              `json:",omitempty"`
	Ending   protocol.Ending   `json:",omitempty"`
	Results  []protocol.Result `json:",omitempty"`
	ReplayID string            `json:",omitempty"`
	// Abandoned says that a match ended unplayed.
	Abandoned bool `json:",omitempty"`
}

// UnderWay reports whether the round is counting down or being played.
func (r *Round) UnderWay() bool { return r.Phase == protocol.Countdown || r.Phase == protocol.Playing }

// HasBegun reports whether the round's board has been shown.
func (r *Round) HasBegun() bool {
	return r.Phase == protocol.Playing || r.Phase == protocol.Finished && !r.Abandoned
}

// CheckNumber refuses a command that was meant for another round.
func (r *Round) CheckNumber(number int) *protocol.Error {
	if number != r.Number {
		return protocol.Errorf(protocol.WrongRound, "that was for round %d, and this is round %d", number, r.Number)
	}
	return nil
}

// CheckPlaying is CheckNumber for a command that also needs the round to be in play.
func (r *Round) CheckPlaying(number int) *protocol.Error {
	if err := r.CheckNumber(number); err != nil {
		return err
	}
	if r.Phase != protocol.Playing {
		return r.WrongPhase()
	}
	return nil
}

// WrongPhase refuses a command that the round's phase does not allow.
func (r *Round) WrongPhase() *protocol.Error {
	err := protocol.Errorf(protocol.NotPlaying, "the room's phase is %s", r.Phase)
	switch r.Phase {
	case protocol.Editing:
		return err.Because("editing")
	case protocol.Finished:
		return err.Because("finished")
	default:
		return err.Because("not_started")
	}
}

// ErrUnderWay refuses to start a round twice.
var ErrUnderWay = protocol.Errorf(protocol.NotAllowed, "a round is under way").Because("under_way")

// BeginRound replaces the round. The caller announces it, once the mode has made its own part.
func (g *Game) BeginRound(number int, puzzle Puzzle, phase protocol.Phase) {
	g.Round = Round{Number: number, Puzzle: puzzle, Phase: phase, DealtAt: g.Now}
	for s := range g.Seats.All() {
		s.Undo = nil
		if s.IsBot() {
			s.Bot.District = nil
			g.CancelPlan(s)
		}
	}
	if phase != protocol.Lobby {
		g.UnreadyAll()
	}
}

// NotePress adds a press to the round's timeline.
func (g *Game) NotePress(number int, at cells.Cell) {
	round := &g.Round
	if round.Timeline.Len() >= maxTimeline {
		round.Truncated = true
		return
	}
	round.Timeline = round.Timeline.Add(round.Elapsed(g.Now), number, at)
}

// FinishRound stops the round's clock for good. The caller keeps its record, and announces it.
func (g *Game) FinishRound(ending protocol.Ending, results []protocol.Result) {
	g.Unpause()
	round := &g.Round
	round.Phase = protocol.Finished
	round.FinishedAt = g.Now
	round.Ending = ending
	round.Results = results
	g.UnreadyAll()
}

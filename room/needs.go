package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// Needs is the work that a room waits for. Any node that holds the room does it and appends the answer,
// again until the need is gone; the first answer counts. The caller may keep all of it.
type Needs struct {
	// Deadline is when a Tick is due, or zero.
	Deadline int64
	Puzzle   *PuzzleNeed
	Shares   *SharesNeed
	Stages   *StagesNeed
	Plans    []PlanNeed
	// Records and Event are to be stored, and each answered by Saved.
	Records []Record
	Event   *EventRecord
}

// PuzzleNeed asks for a Deal.
type PuzzleNeed struct {
	Serial int
	Config protocol.Config
	// Wiring is the one to keep, if the room keeps its wiring.
	Wiring *board.Wiring
}

// StagesNeed asks for a DealStages, with the boards of the next party.
type StagesNeed struct {
	Serial   int
	Playlist []protocol.PlaylistItem
}

// PlanNeed asks for a Plan. Others press a Shared board too, so a plan for one should be short.
type PlanNeed struct {
	Seat, Serial int
	Level        protocol.BotLevel
	Rule         board.Rule
	Board        *board.Board
	Shared       bool
	// Wiring stands in for Rule in a wired room.
	Wiring *board.Wiring
	// With districts, Board is the bot's own. Corner is where that lies, and is to be added to each press.
	Corner board.Cell
}

// Needs reports what the room waits for.
func (r *Room) Needs() Needs {
	needs := Needs{Deadline: r.deadline, Records: slices.Clone(r.s.Unsaved)}
	if r.s.Event != nil {
		needs.Event = r.s.Event.Record()
		return needs
	}
	switch {
	case r.s.Coop != nil && r.s.Config.Shares != "":
		needs.Shares = r.s.Coop.SharesNeed(r.awaitsDrawn())
	case r.s.Race != nil && r.s.Config.Party:
		needs.Stages = r.stagesNeed()
	case r.s.Next == nil && r.s.Round.Phase != protocol.Editing && !r.s.Options.Attempt && !r.s.Options.SameBoard:
		needs.Puzzle = &PuzzleNeed{Serial: r.s.Deals, Config: r.s.Config}
		if r.s.Config.KeepsWiring {
			needs.Puzzle.Wiring = r.s.Round.Puzzle.Wiring
		}
	}
	for s := range r.s.Seats.All() {
		if r.needsPlan(s) {
			needs.Plans = append(needs.Plans, r.planNeed(s))
		}
	}
	return needs
}

func (d *Deal) applyTo(r *Room) {
	if r.s.Next == nil && d.Serial == r.s.Deals && d.Puzzle.Playable(r.s.Config) {
		r.s.Next = &d.Puzzle
	}
}

func (d *DealShares) applyTo(r *Room) {
	if need := r.Needs().Shares; need != nil && need.Serial == d.Serial {
		r.s.Coop.TakeShares(need, d.Puzzle, d.Owners)
	}
}

// stagesNeed goes by the round's number, since a round ends at most one party.
func (r *Room) stagesNeed() *StagesNeed {
	if !r.s.Race.NeedsStages() {
		return nil
	}
	return &StagesNeed{Serial: r.s.Round.Number, Playlist: r.s.Race.Playlist()}
}

func (d *DealStages) applyTo(r *Room) {
	if need := r.Needs().Stages; need != nil && need.Serial == d.Serial && checkStages(d.Stages, r.s.Config) == nil {
		r.s.Race.TakeStages(d.Stages)
	}
}

func (s *Saved) applyTo(r *Room) {
	if r.s.Event != nil {
		r.s.Event.Saved(s.Key)
		return
	}
	dropped := r.s.Drop(s.Key)
	isLastRound := r.s.Race != nil && r.s.Race.LastRound != nil && s.Key == r.s.Race.LastRound.Replay
	if dropped && (s.Key == r.s.Round.ReplayID || isLastRound) {
		// Viewers can now be given the replay's id.
		r.s.AnnounceState()
	}
}

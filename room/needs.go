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
	Plans    []PlanNeed
	// Records and Event are to be stored, and each answered by Saved.
	Records []Record
	Event   *EventRecord `json:",omitempty"`
}

// PuzzleNeed asks for a Deal.
type PuzzleNeed struct {
	Serial int
	Config protocol.Config
	// Wiring is the one to keep, if the room keeps its wiring.
	Wiring *board.Wiring `json:",omitempty"`
}

// PlanNeed asks for a Plan. Others press a Shared board too, so a plan for one should be short.
type PlanNeed struct {
	Seat, Serial int
	Level        protocol.BotLevel
	Rule         board.Rule
	Board        *board.Board
	Shared       bool
	// Wiring stands in for Rule in a wired room.
	Wiring *board.Wiring `json:",omitempty"`
	// With districts, Board is the bot's own. Corner is where that lies, and is to be added to each press.
	Corner board.Cell `json:",omitzero"`
}

// Needs reports what the room waits for.
func (r *Room) Needs() Needs {
	needs := Needs{Deadline: r.deadline, Records: slices.Clone(r.s.Unsaved)}
	if event, ok := r.event(); ok {
		needs.Event = event.record()
		return needs
	}
	if r.s.Next == nil && r.s.Round.Phase != protocol.Editing && !r.isAttempt() && r.s.Origin.Kind != protocol.KindGhost {
		needs.Puzzle = &PuzzleNeed{Serial: r.s.Deals, Config: r.s.Config}
		if r.s.Config.KeepsWiring {
			needs.Puzzle.Wiring = r.s.Round.Puzzle.Wiring
		}
	}
	for s := range r.seats() {
		if r.needsPlan(s) {
			needs.Plans = append(needs.Plans, r.planNeed(s))
		}
	}
	return needs
}

func (r *Room) planNeed(s *seat) PlanNeed {
	circuit := r.Circuit()
	need := PlanNeed{Seat: s.Number, Serial: s.Bot.Serial, Level: s.Bot.Level, Rule: circuit.Rule, Wiring: circuit.Wiring, Shared: r.mode().sharesBoard()}
	if s.Bot.District != nil {
		need.Corner.X, need.Corner.Y = s.Bot.District.xy()
	}
	whole, _ := r.mode().boardOf(s)
	_, need.Board = circuit.Part(whole, need.Corner.X, need.Corner.Y)
	return need
}

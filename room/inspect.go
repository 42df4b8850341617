package room

import (
	"iter"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// What follows is for the node that holds the room, and hides nothing: it must not reach a viewer as it is.

// Config gives the room's settings.
func (r *Room) Config() protocol.Config { return r.s.Config }

// Circuit says what a press toggles in this round.
func (r *Room) Circuit() board.Circuit {
	if wiring := r.s.Round.Puzzle.Wiring; wiring != nil {
		return board.Circuit{Wiring: wiring}
	}
	return board.Circuit{Rule: board.Rule(r.s.Config.Rule), District: r.s.Config.District}
}

// Host gives the host's player id.
func (r *Room) Host() string { return r.s.Host }

// Kind says how the server arranged the room, if it did.
func (r *Room) Kind() protocol.Kind { return r.s.Origin.Kind }

// IsSeated reports whether a player has a seat, online or not.
func (r *Room) IsSeated(player string) bool { return r.seatOf(player) != nil }

// Round gives the round's number and phase.
func (r *Room) Round() (int, protocol.Phase) { return r.s.Round.Number, r.s.Round.Phase }

// LastEntryAt is the stamp of the latest entry.
func (r *Room) LastEntryAt() int64 { return r.s.Now }

// Delay is how many ms spectators run behind.
func (r *Room) Delay() int64 { return r.mode().spectatorDelay() }

// Board gives a copy of the board that a seat plays on or edits, or nil.
func (r *Room) Board(seat int) *board.Board {
	if r.s.Round.Shared != nil {
		return r.s.Round.Shared.Clone()
	}
	if racer := r.racerAt(seat); racer != nil {
		return racer.Board.Clone()
	}
	return nil
}

// Sockets yields each socket that the log holds, with its node.
func (r *Room) Sockets() iter.Seq2[uint64, uint64] {
	return func(yield func(socket, node uint64) bool) {
		for s := range r.seats() {
			for _, l := range s.Links {
				if l.Socket != 0 && !yield(l.Socket, l.Node) {
					return
				}
			}
		}
	}
}

// Disclosure says how much of a race's progress may be shown.
type Disclosure int

// The degrees of disclosure.
const (
	DiscloseNothing Disclosure = iota
	// DiscloseStandings allows coarse progress, to everyone.
	DiscloseStandings
	// DisclosePresses allows every press with its presses to go, to spectators.
	DisclosePresses
)

// Disclosure reports how much of the race's progress may be shown now.
func (r *Room) Disclosure() Disclosure { return r.mode().disclosure() }

// Timeline gives the round's start board, which must not be changed, and up to limit of its presses from an
// index on, as [ms since the start, seat, x, y].
func (r *Room) Timeline(from, limit int) (*board.Board, [][4]int) {
	return r.s.Round.Puzzle.Board, r.s.Round.Timeline.list(from, limit)
}

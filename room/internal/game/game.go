// Package game is what a mode is handed: the settings, the time, the seats, the round, and a way to announce changes.
// Sockets, chat, moderation and the editor stay with the room.
package game

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Game is the part of a room's state that its mode works on.
type Game struct {
	// ID is the room's, and Secret makes the ids of its replays unguessable.
	ID, Secret string
	Config     protocol.Config
	Origin     protocol.Origin
	Options    Options `json:",omitzero"`
	Waits      Waits
	// Address stands for where the room was asked for, and is charged for what it stores.
	Address string `json:",omitempty"`

	// V is the version that viewers see, and Now the time of the latest entry or deadline.
	V   uint64
	Now int64

	Host  string
	Seats seat.List
	// Serial hands out link numbers, places in the order of seating, and the ids of bots and their plans.
	Serial int

	Round Round
	// Next is the following round's puzzle, fetched ahead so that a rematch never waits.
	Next *Puzzle `json:",omitempty"`
	// Deals counts requests for Next, so that an answer to an outdated one is ignored.
	Deals   int
	Unsaved []Record `json:",omitempty"`

	// Actor is the player whose command is being carried out, if it took a rank to send it.
	Actor string `json:"-"`
	// Listener hears of each change, if it is set.
	Listener func(Change) `json:"-"`
}

// NextSerial gives a number that the room has not used yet.
func (g *Game) NextSerial() int {
	g.Serial++
	return g.Serial
}

// Circuit says what a press toggles in this round.
func (g *Game) Circuit() board.Circuit {
	if wiring := g.Round.Puzzle.Wiring; wiring != nil {
		return board.Circuit{Wiring: wiring}
	}
	return board.Circuit{Rule: board.Rule(g.Config.Rule), District: g.Config.District}
}

// IsHost reports whether the viewer is the host's seat.
func (g *Game) IsHost(viewer int) bool {
	s := g.Seats.At(viewer)
	return s != nil && s.ID == g.Host
}

// UnreadyAll leaves only the bots ready.
func (g *Game) UnreadyAll() {
	for s := range g.Seats.All() {
		s.Ready = s.IsBot()
	}
}

// SomeoneIsReady reports whether a person has asked for a round.
func (g *Game) SomeoneIsReady() bool {
	return g.Seats.Any(func(s *seat.Seat) bool { return !s.IsBot() && s.Ready })
}

// Clone shares what never changes once it is made: puzzles, records and past presses.
func (g Game) Clone() Game {
	g.Seats = g.Seats.Clone()
	g.Unsaved = slices.Clone(g.Unsaved)
	g.Round.Results = slices.Clone(g.Round.Results)
	g.Round.Timeline = slices.Clip(g.Round.Timeline)
	g.Listener = nil
	return g
}

// DeletedName stands in for the name of a player who is no longer on the server.
const DeletedName = "Deleted player"

// ErrNoSuchPlayer refuses a command whose target the room does not know.
var ErrNoSuchPlayer = protocol.Errorf(protocol.NoSuchPlayer, "that player is not in this room")

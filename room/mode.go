package room

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/coop"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/internal/race"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// mode is what co-op, a race and an event each do in their own way. What only one of them does is asked of that one.
type mode interface {
	// Bind hands a restored or cloned mode the game that it works on.
	Bind(*game.Game)

	// BeginRound gives a new round its first phase and its boards, and announces it.
	BeginRound(number int, puzzle game.Puzzle)
	// Advance moves on to the next phase, if the room's players now call for it.
	Advance()
	// Deadlines offers what the passing of time will do.
	Deadlines(next *game.Deadline)

	// BoardOf gives the board that the seat may press, while the phase is playing.
	BoardOf(*seat.Seat) (*board.Board, *protocol.Error)
	// CountPress follows a press on that board, and reports whether it did more than toggle lights.
	CountPress(s *seat.Seat, at cells.Cell) (eventful bool)
	// Cleared follows the press that left the board dark.
	Cleared(*seat.Seat)

	// Leave runs just before a seat is freed, and Return when a player takes one or comes back online.
	Leave(*seat.Seat)
	Return(*seat.Seat)
	// HasUsedSeat reports whether the seat's player has anything to lose with it.
	HasUsedSeat(*seat.Seat) bool
	// EachName visits the names that outlast a seat. The visit may change them.
	EachName(visit func(player string, name *string))

	// Concealed reports whether each player's presses are their own secret just now.
	Concealed() bool
	// ConcealedPresses counts the viewer's own presses that the room's version leaves out.
	ConcealedPresses(viewer int) int
	// CompleteView and CompletePlayer add the mode's fields to the common ones.
	CompleteView(view *protocol.Room, viewer int)
	CompletePlayer(player *protocol.Player, viewer int)
}

// mode is nil if the state has none.
func (s *state) mode() mode {
	switch {
	case s.Coop != nil:
		return s.Coop
	case s.Race != nil:
		return s.Race
	case s.Event != nil:
		return s.Event
	}
	return nil
}

// heat is nil in co-op.
func (r *Room) heat() *heat.Heat {
	switch {
	case r.s.Race != nil:
		return r.s.Race.Heat
	case r.s.Event != nil:
		return r.s.Event.Heat
	}
	return nil
}

// startOver gives a room that is no event a fresh mode for its settings, and a round to play or to edit.
func (r *Room) startOver(number int, puzzle Puzzle, edit bool) {
	r.s.Coop, r.s.Race, r.s.Drawing = nil, nil, nil
	if r.s.Config.Mode == protocol.Race {
		r.s.Race = race.New(&r.s.Game)
	} else {
		r.s.Coop = coop.New(&r.s.Game)
	}
	r.mode = r.s.mode()
	if edit {
		r.openEditor(number, puzzle)
		return
	}
	r.mode.BeginRound(number, puzzle)
}

// startParty is startOver for a race with a playlist.
func (r *Room) startParty(number int, playlist []protocol.PlaylistItem, stages []Stage) {
	r.s.Coop, r.s.Race, r.s.Drawing = nil, race.New(&r.s.Game), nil
	r.mode = r.s.Race
	r.s.Race.BeginParty(number, playlist, stages)
}

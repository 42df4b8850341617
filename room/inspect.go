package room

import (
	"iter"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
)

// What follows is for the node that holds the room, and hides nothing: it must not reach a viewer as it is.

// Config gives the room's settings.
func (r *Room) Config() protocol.Config { return r.s.Config }

// Options gives those that the room opened with.
func (r *Room) Options() Options { return r.s.Options }

// Circuit says what a press toggles in this round.
func (r *Room) Circuit() board.Circuit { return r.s.Circuit() }

// Host gives the host's player id.
func (r *Room) Host() string { return r.s.Host }

// IsSeated reports whether a player has a seat, online or not.
func (r *Room) IsSeated(player string) bool { return r.s.Seats.Of(player) != nil }

// Round gives the round's number and phase.
func (r *Room) Round() (int, protocol.Phase) { return r.s.Round.Number, r.s.Round.Phase }

// AttemptUnderWay names the attempt that the room was opened for, from its countdown until its finish.
func (r *Room) AttemptUnderWay() (origin protocol.Origin, player string, underWay bool) {
	if phase := r.s.Round.Phase; !r.s.Options.Attempt || phase != protocol.Countdown && phase != protocol.Playing {
		return protocol.Origin{}, "", false
	}
	return r.s.Origin, r.s.Guests[0], true
}

// LastEntryAt is the stamp of the latest entry.
func (r *Room) LastEntryAt() int64 { return r.s.Now }

// UsedAt is the time of the latest entry that a player brought about.
func (r *Room) UsedAt() int64 { return r.s.UsedAt }

// HidesNames is as the latest HideNames entry, or the opening, has set it.
func (r *Room) HidesNames() bool { return r.s.HideNames }

// Work is play that people may come back to after days.
type Work struct {
	// Player and Address are charged for keeping it.
	Player, Address string
	HasChat         bool
}

// WorkInProgress gives nil unless the room holds a drawing, or a shared board that is begun and is either large or
// the work of several.
func (r *Room) WorkInProgress() *Work {
	const smallCells = 100
	drawn := r.s.Drawing != nil && (!r.s.Drawing.Dark() || r.s.Config.KeepsWiring)
	begun := r.s.Coop != nil && r.s.Round.Phase == protocol.Playing && r.s.Round.StartsAt != 0
	if !drawn && (!begun || len(r.s.Coop.Participants) < 2 && r.s.Config.Width*r.s.Config.Height <= smallCells) {
		return nil
	}
	lines := r.Lines(protocol.ChannelRoom, protocol.ChannelSpectators)
	return &Work{Player: r.s.Host, Address: r.s.Address, HasChat: len(lines) > 0}
}

// Delay is how many ms spectators run behind.
func (r *Room) Delay() int64 {
	if r.s.Coop != nil {
		return 0
	}
	return int64(r.s.Config.SpectatorDelayMS)
}

// Board gives a copy of the board that a seat plays on or edits, or nil.
func (r *Room) Board(number int) *board.Board {
	switch {
	case r.s.Drawing != nil:
		return r.s.Drawing.Clone()
	case r.s.Coop != nil:
		return r.s.Coop.Board.Clone()
	case r.s.Race != nil && r.s.Race.RunAt(number) != nil:
		return r.s.Race.RunAt(number).Board.Clone()
	}
	return nil
}

// Owners gives the seat that may press each cell, or nil where there are no shares. The caller may keep it.
func (r *Room) Owners() board.Owners {
	if r.s.Coop == nil {
		return nil
	}
	return r.s.Coop.Owners()
}

// Sockets yields each socket that the log holds, with its node.
func (r *Room) Sockets() iter.Seq2[uint64, uint64] {
	return func(yield func(socket, node uint64) bool) {
		for s := range r.s.Seats.All() {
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

// Disclosure reports how much of a race's progress may be shown now.
func (r *Room) Disclosure() Disclosure {
	switch {
	case r.s.Race == nil || !r.s.Round.HasBegun() || r.s.Options.HideProgress:
		return DiscloseNothing
	case r.mode.Concealed() && r.s.Config.Goal == protocol.FirstToClear:
		return DiscloseStandings
	case r.mode.Concealed() || r.s.Options.Attempt:
		return DiscloseNothing
	}
	return DisclosePresses
}

// Timeline gives the round's start board, which must not be changed, and up to limit of its presses from an
// index on, as [ms since the start, seat, x, y].
func (r *Room) Timeline(from, limit int) (*board.Board, [][4]int) {
	return r.s.Round.Puzzle.Board, r.s.Round.Timeline.List(from, limit)
}

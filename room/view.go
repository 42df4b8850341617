package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// Spectator is the viewer who has no seat. Any other viewer is a seat number. Where the room has a Delay,
// the caller must show spectators only a copy of the room that runs that far behind.
const Spectator = -1

// Personal reports whether the room looks different from different seats.
func (r *Room) Personal() bool {
	return r.mode().concealed() || r.Delay() > 0 && r.s.Round.Phase == protocol.Playing
}

// Sees reports whether the viewer may see the seat's board and presses.
func (r *Room) Sees(viewer, seat int) bool {
	return viewer == seat || !r.mode().concealed() && r.seesPuzzle(viewer)
}

func (r *Room) seesPuzzle(viewer int) bool {
	if viewer == Spectator {
		return !r.isAttempt()
	}
	// A free seat would otherwise be a way round the delay.
	return r.Delay() == 0 || r.s.Round.Phase != protocol.Playing || r.racerAt(viewer) != nil
}

// Version is the room's v for a viewer. Concealed presses count only toward their own racer's, since the
// room's would give away how many there were.
func (r *Room) Version(viewer int) uint64 {
	return r.s.V + uint64(r.mode().concealedPresses(viewer))
}

// View is the room as the viewer may see it, without its id and its count of spectators.
func (r *Room) View(viewer int) protocol.Room {
	round := &r.s.Round
	view := protocol.Room{
		Watch: r.s.Watch, V: r.Version(viewer), Config: r.s.Config, Origin: r.s.Origin, Host: r.s.Host, Locked: r.s.Locked,
		Phase: round.Phase, Round: round.Number, StartsAt: round.StartsAt, FinishedAt: round.FinishedAt, NextAt: round.NextAt,
		Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact, Wiring: round.Puzzle.Wiring.Patterns(), Winner: round.Winner,
		Ending: round.Ending, Assisted: round.Assisted, Abandoned: round.Abandoned, Replay: round.ReplayID,
		Players: []protocol.Player{}, Waiting: r.WaitingCount(),
	}
	if viewer == Spectator && r.isAttempt() {
		view.Wiring = nil
	}
	if round.Shared != nil {
		view.Board = round.Shared.Rows()
	}
	for s := range r.mode().listedSeats(viewer) {
		view.Players = append(view.Players, r.Player(viewer, s.Number))
	}
	r.mode().completeView(&view, viewer)
	return view
}

// StartBoard gives the rows that a shared board's round began with, which anyone may see. Otherwise it gives nil.
func (r *Room) StartBoard() []string {
	if !r.mode().sharesBoard() || r.s.Round.Phase == protocol.Editing {
		return nil
	}
	return r.s.Round.Puzzle.Board.Rows()
}

// Player is a taken seat as the viewer may see it.
func (r *Room) Player(viewer, seat int) protocol.Player {
	s := r.s.Seats[seat]
	player := protocol.Player{
		Seat: seat, ID: s.ID, Name: s.Name, Online: s.online(), Ready: s.Ready, Presses: s.Play.Presses,
		Wins: s.Wins, Bot: s.botLevel(), Muted: slices.Contains(r.s.Muted, s.ID),
		Moderator: slices.Contains(r.s.Moderators, s.ID), Deputy: s.Deputy,
	}
	r.mode().completePlayer(&player, viewer)
	return player
}

// You says where a socket stands, if the room knows it.
func (r *Room) You(socket uint64) (protocol.You, bool) {
	c, ok := r.sockets[socket]
	if !ok {
		return protocol.You{}, false
	}
	return protocol.You{Seat: c.seat.Number, Link: c.link.Number, Acked: c.link.Acked}, true
}

// Listing is the room's line in the lobby, without its count of spectators.
func (r *Room) Listing() protocol.Listing {
	config := &r.s.Config
	listing := protocol.Listing{
		ID: r.s.ID, Watch: r.s.Watch, Mode: config.Mode, Rule: config.Rule, Width: config.Width, Height: config.Height,
		District: config.District, Phase: r.s.Round.Phase, Online: r.countSeats((*seat).present), Seats: config.Seats, Locked: r.s.Locked,
	}
	if host := r.seatOf(r.s.Host); host != nil {
		listing.HostName = host.Name
	}
	return listing
}

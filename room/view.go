package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Personal reports whether the room looks different from different seats.
func (r *Room) Personal() bool {
	return r.mode.Concealed() || r.Delay() > 0 && r.s.Round.Phase == protocol.Playing ||
		r.s.Coop != nil && r.s.Coop.HidesLights() || r.s.Race != nil && r.s.Race.KeepsWaiting()
}

// Sees reports whether the viewer may see the seat's board and presses.
func (r *Room) Sees(viewer, number int) bool {
	if r.s.Race != nil {
		return r.s.Race.Sees(viewer, number)
	}
	return viewer == number || !r.mode.Concealed()
}

// IsHost reports whether the viewer is the host's seat.
func (r *Room) IsHost(viewer int) bool { return r.s.IsHost(viewer) }

// Version is the room's v for a viewer. Concealed presses count only toward their own racer's, since the
// room's would give away how many there were.
func (r *Room) Version(viewer int) uint64 { return r.s.V + uint64(r.mode.ConcealedPresses(viewer)) }

// View is the room as the viewer may see it, without its id and its count of spectators.
func (r *Room) View(viewer int) protocol.Room {
	round := &r.s.Round
	view := protocol.Room{
		Watch: r.s.Watch, V: r.Version(viewer), Config: r.s.Config, Origin: r.s.Origin,
		Host: r.s.Host, Locked: r.s.Locked, Waiting: r.WaitingCount(), Players: r.listedPlayers(viewer),
		Round: round.Number, Phase: round.Phase, StartsAt: round.StartsAt, FinishedAt: round.FinishedAt, NextAt: round.NextAt,
		OutageMS: round.OutageMS, StoppedAt: r.s.Outage.StoppedAt,
		Par: round.Puzzle.Par, ParExact: round.Puzzle.Exact, Wiring: round.Puzzle.Wiring.Patterns(), Assisted: round.Assisted,
		Winner: round.Winner, Ending: round.Ending, Abandoned: round.Abandoned, Drawn: r.awaitsDrawn(), Game: r.s.Games,
		Results: slices.Clone(round.Results), Replay: r.s.IfStored(round.ReplayID),
	}
	if r.s.Drawing != nil {
		view.Board = r.s.Drawing.Rows()
	}
	r.mode.CompleteView(&view, viewer)
	return view
}

// listedPlayers has only the viewer in an event, whose field is too large to list.
func (r *Room) listedPlayers(viewer int) []protocol.Player {
	players := []protocol.Player{}
	if r.s.Event != nil {
		if r.s.Seats.At(viewer) != nil {
			players = append(players, r.Player(viewer, viewer))
		}
		return players
	}
	for s := range r.s.Seats.All() {
		players = append(players, r.Player(viewer, s.Number))
	}
	return players
}

// Player is a taken seat as the viewer may see it.
func (r *Room) Player(viewer, number int) protocol.Player {
	s := r.s.Seats[number]
	player := protocol.Player{
		Seat: number, ID: s.ID, Name: s.Name, Bot: s.BotLevel(), Online: s.Online(), Ready: s.Ready,
		Muted: r.isMuted(s.ID), Moderator: slices.Contains(r.s.Moderators, s.ID), Deputy: s.Deputy,
	}
	r.mode.CompletePlayer(&player, viewer)
	return player
}

// StartBoard gives the rows that a shared board's round began with, which anyone may see. Otherwise it gives nil.
func (r *Room) StartBoard() []string {
	if r.s.Coop == nil || r.s.Round.Phase == protocol.Editing {
		return nil
	}
	return r.s.Round.Puzzle.Board.Rows()
}

// DepartedPresses counts this round's presses on a shared board by those who have no seat now.
func (r *Room) DepartedPresses() int {
	if r.s.Coop == nil {
		return 0
	}
	return r.s.Coop.DepartedPresses()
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
		District: config.District, Phase: r.s.Round.Phase, Seats: config.Seats, Locked: r.s.Locked,
		Online: r.s.Seats.Count((*seat.Seat).Present),
	}
	if s := r.s.Seats.Of(r.s.Host); s != nil && r.Group() == "" {
		listing.HostName = s.Name
	}
	return listing
}

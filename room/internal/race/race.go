// Package race is the mode in which each player clears a copy of the board: heats in a series.
package race

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/board"
	"github.com/lightsout/lightsout/room/internal/cells"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/heat"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// Race is one heat at a time, with the series that it belongs to.
type Race struct {
	Heat *heat.Heat
	// Racers has one for each of the heat's runs, in the same order.
	Racers []racer `json:",omitempty"`
	Series series
	// LastRound is kept while the next one waits in its lobby.
	LastRound *protocol.LastRound `json:",omitempty"`
	Party     *party              `json:",omitempty"`
	// Forms are kept under a handicap.
	Forms []form `json:",omitempty"`

	game *game.Game
}

// racer is who a run belongs to. It outlasts its seat, so that someone who leaves is still in the result.
type racer struct {
	Seat int
	Name string
	Bot  protocol.BotLevel `json:",omitempty"`
	Left bool              `json:",omitempty"`
}

// New gives the mode for a game that has yet to begin a round.
func New(g *game.Game) *Race {
	return &Race{game: g, Heat: heat.New(g), Series: series{Binding: g.Options.Binding}}
}

// Bind hands a restored mode its game.
func (r *Race) Bind(g *game.Game) {
	r.game = g
	r.Heat.Bind(g)
}

// Clone gives a copy that changes to either leave alone. It must be bound.
func (r *Race) Clone() *Race {
	copied := &Race{Heat: r.Heat.Clone(), Racers: slices.Clone(r.Racers), Series: r.Series, Forms: slices.Clone(r.Forms)}
	if r.Party != nil {
		copied.Party = new(*r.Party)
	}
	copied.Series.Players = slices.Clone(r.Series.Players)
	copied.LastRound = cloneLastRound(r.LastRound)
	return copied
}

// racerAt gives the index of the racer who sits in a seat, or -1.
func (r *Race) racerAt(number int) int {
	return slices.IndexFunc(r.Racers, func(each racer) bool { return each.Seat == number && !each.Left })
}

// RunAt gives the run of whoever sits in a seat, or nil.
func (r *Race) RunAt(number int) *heat.Run {
	if i := r.racerAt(number); i >= 0 {
		return r.Heat.Runs[i]
	}
	return nil
}

// BeginRound opens a lobby.
func (r *Race) BeginRound(number int, puzzle game.Puzzle) {
	g := r.game
	g.BeginRound(number, puzzle, protocol.Lobby)
	r.Heat = heat.New(g)
	r.Racers = nil
	if r.Series.Binding && r.Series.Played == 0 {
		g.Round.NextAt = g.Now + g.Waits.ArrivalMS
	}
	g.AnnounceState()
}

// Advance moves on through the phases, as far as the players now call for it.
func (r *Race) Advance() {
	g := r.game
	if g.Round.Phase == protocol.Finished && r.wantsAnotherRound() && r.canGoOn() {
		r.LastRound = r.describeRound()
		r.beginNextRound(g.Round.Number + 1)
	}
	if g.Round.Phase == protocol.Lobby {
		r.considerCountdown()
	}
	if g.Round.Phase == protocol.Playing {
		r.review()
	}
}

// Deadlines offers what the passing of time will do.
func (r *Race) Deadlines(next *game.Deadline) {
	round := &r.game.Round
	switch {
	case round.UnderWay():
		r.Heat.Deadlines(next, r.began, func() { r.finish(protocol.EndedByTime) })
		r.handicapDeadlines(next)
		r.idleDeadline(next)
	case round.NextAt == 0:
	case round.Phase == protocol.Lobby:
		next.Consider(round.NextAt, r.endLobbyWait)
	default:
		next.Consider(round.NextAt, r.endIntermission)
	}
	for s := range r.game.Seats.All() {
		if at := r.forfeitsAt(s); at != 0 {
			next.Consider(at, func() { r.forfeitAbsent(s) })
		}
	}
}

func (r *Race) began() {
	for s := range r.game.Seats.All() {
		if s.IsGhost() {
			r.game.Schedule(s, s.Bot.Script)
		}
	}
	r.game.AnnounceState()
}

// BoardOf gives the board of a seat that is still racing.
func (r *Race) BoardOf(s *seat.Seat) (*board.Board, *protocol.Error) {
	return r.Heat.BoardOf(r.RunAt(s.Number))
}

// CountPress follows a press on that board.
func (r *Race) CountPress(s *seat.Seat, at cells.Cell) (eventful bool) {
	r.Heat.CountPress(r.RunAt(s.Number), at)
	r.game.NotePress(s.Number, at)
	// It puts off the end of a party's round.
	return r.Party != nil && r.Heat.Count(protocol.Cleared) > 0
}

// Cleared follows the press that left it dark.
func (r *Race) Cleared(s *seat.Seat) {
	r.Heat.Clear(r.RunAt(s.Number), s.RoundTripMS)
	if announced := r.review(); !announced {
		r.game.AnnounceState()
	}
}

// Resign gives up the round for a seat that is still racing.
func (r *Race) Resign(s *seat.Seat) {
	r.Heat.Stop(r.RunAt(s.Number), protocol.Forfeited)
	r.game.AnnouncePlayer(s)
}

// EachName visits the names that outlast a seat.
func (r *Race) EachName(visit func(player string, name *string)) {
	for i := range r.Racers {
		visit(r.Heat.Runs[i].Player, &r.Racers[i].Name)
	}
	for i := range r.Series.Players {
		visit(r.Series.Players[i].ID, &r.Series.Players[i].Name)
	}
	visitSeries(&r.Series.Series, visit)
	if last := r.LastRound; last != nil {
		for i := range last.Results {
			visit(last.Results[i].ID, &last.Results[i].Name)
		}
		visitSeries(last.Series, visit)
	}
}

func visitSeries(shown *protocol.Series, visit func(player string, name *string)) {
	if shown == nil {
		return
	}
	if shown.Left.ID != "" {
		visit(shown.Left.ID, &shown.Left.Name)
	}
	for i := range shown.Wins {
		visit(shown.Wins[i].ID, &shown.Wins[i].Name)
	}
	for i := range shown.Points {
		visit(shown.Points[i].ID, &shown.Points[i].Name)
	}
}

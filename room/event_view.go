package room

import (
	"iter"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// A racer is shown the podium, and the host and the big screen a page of leaders.
const (
	podiumRows = 3
	leaderRows = 10
)

func (eventMode) sharesBoard() bool           { return false }
func (eventMode) concealed() bool             { return true }
func (eventMode) disclosure() Disclosure      { return DiscloseNothing }
func (eventMode) playersHearSpectators() bool { return false }
func (eventMode) results() []protocol.Result  { return nil }
func (r eventMode) spectatorDelay() int64     { return int64(r.s.Config.SpectatorDelayMS) }

func (r eventMode) hasBegun() bool {
	return r.s.Round.Phase == protocol.Playing || r.s.Round.Phase == protocol.Finished
}

func (r eventMode) concealedPresses(viewer int) int {
	if e := r.entrantAt(viewer); e != nil {
		return e.Presses
	}
	return 0
}

// listedSeats is the viewer's own, if they have one.
func (r eventMode) listedSeats(viewer int) iter.Seq[*seat] {
	return func(yield func(*seat) bool) {
		if s := r.seatAt(viewer); s != nil {
			yield(s)
		}
	}
}

func (r eventMode) completeView(view *protocol.Room, viewer int) {
	event, e := r.s.Event, r.entrantAt(viewer)
	finished := r.s.Round.Phase == protocol.Finished
	view.EventView = protocol.EventView{
		HostName: event.HostName, Rounds: len(event.Playlist), PausedAt: event.PausedAt, Over: r.over(), Summary: new(r.Summary(viewer)),
	}
	if r.IsHost(viewer) {
		view.Code = event.Code
	}
	shownRows := podiumRows
	if e == nil {
		view.Playlist, shownRows = r.outline(), leaderRows
	}
	// The stored standings know of no delay, so spectators get their id only when there is nothing left to wait for.
	if viewer != Spectator || r.over() {
		view.StandingsID = r.storedID()
	}
	if finished || r.hasBegun() && viewer != Spectator {
		view.Board = r.s.Round.Puzzle.Board.Rows()
	}
	if !finished {
		return
	}
	for _, press := range r.stage().Solution {
		view.Solution = append(view.Solution, [2]int{press.X, press.Y})
	}
	view.Leaders, view.TeamStandings = r.standings().leaders(shownRows), slices.Clone(r.standings().teams)
	if e != nil && e.Run != nil {
		view.Results = []protocol.Result{r.resultOf(e)}
		if len(event.Unsaved) == 0 {
			view.Replay = e.Rounds[event.Scored-1].Replay
		}
	}
}

// resultOf is for an entrant with a run in the round that has just been scored.
func (r eventMode) resultOf(e *entrant) protocol.Result {
	score := e.Rounds[r.s.Event.Scored-1]
	return protocol.Result{
		Seat: e.Seat, ID: e.ID, Name: r.nameOf(e), Presses: e.Run.Presses, Status: e.Run.Status, TimeMS: e.Run.TimeMS,
		Place: score.Place, Points: score.Points, ToGo: e.Run.ToGo,
	}
}

func (r eventMode) completePlayer(player *protocol.Player, viewer int) {
	e := r.entrantAt(player.Seat)
	if e == nil {
		return
	}
	player.Racer, player.Team, player.Unranked = e.Number, e.Team, r.unranked(e)
	if row := r.standings().of(e); row.Place != 0 {
		player.Standing = &row
	}
	if e.Run == nil {
		return
	}
	player.Racing, player.Status, player.TimeMS, player.Presses = true, e.Run.Status, e.Run.TimeMS, e.Run.Presses
	switch {
	case viewer != player.Seat:
		player.Hidden, player.Presses = true, 0
	case r.hasBegun():
		player.Board = e.Run.Board.Rows()
	}
}

// unranked says that the entrant only plays along in this round.
func (r eventMode) unranked(e *entrant) bool {
	if e.Run != nil {
		return !e.Run.Ranked
	}
	return r.isKnockout() && r.hasBegun() && (!e.Entered || e.OutIn != 0)
}

// IsHost reports whether the viewer is the host's seat.
func (r *Room) IsHost(viewer int) bool {
	s := r.seatAt(viewer)
	return s != nil && s.ID == r.s.Host
}

// Door gives an event's id and code until it is over, and whether it lets newcomers in. It must not reach a viewer.
func (r *Room) Door() (id, code string, open bool) {
	if event, ok := r.event(); ok && !event.over() {
		return r.s.ID, r.s.Event.Code, !r.s.Locked
	}
	return "", "", false
}

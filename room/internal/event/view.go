package event

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
)

// A racer is shown the podium, and the host and the big screen a page of leaders.
const (
	podiumRows = 3
	leaderRows = 10
)

// Concealed is true: racers never see each other's presses.
func (*Event) Concealed() bool { return true }

// ConcealedPresses counts the viewer's own presses, which the room's version leaves out.
func (ev *Event) ConcealedPresses(viewer int) int {
	if e := ev.entrantAt(viewer); e != nil {
		return e.Presses
	}
	return 0
}

// CompleteView adds the event, as far as the viewer may see it.
func (ev *Event) CompleteView(view *protocol.Room, viewer int) {
	g, e := ev.game, ev.entrantAt(viewer)
	view.EventView = protocol.EventView{
		HostName: ev.HostName, Rounds: len(ev.Playlist), PausedAt: g.Round.PausedAt, Over: ev.Over(), Summary: new(ev.Summary(viewer)),
	}
	if g.IsHost(viewer) {
		view.Code = ev.Code
	}
	if e == nil {
		view.Playlist = ev.outline()
	}
	// The stored standings know of no delay, so spectators get their id only when there is nothing left to wait for.
	if viewer != game.Spectator || ev.Over() {
		view.StandingsID = ev.storedID()
	}
	if g.Round.Phase == protocol.Finished || g.Round.HasBegun() && viewer != game.Spectator {
		view.Board = g.Round.Puzzle.Board.Rows()
	}
	if g.Round.Phase == protocol.Finished {
		ev.addOutcome(view, e)
	}
}

// addOutcome shows a finished round to a racer, or with nil to anyone else.
func (ev *Event) addOutcome(view *protocol.Room, e *entrant) {
	for _, press := range ev.stage().Solution {
		view.Solution = append(view.Solution, [2]int{press.X, press.Y})
	}
	view.TeamStandings = slices.Clone(ev.standings().teams)
	if e == nil {
		view.Leaders = ev.standings().leaders(leaderRows)
		return
	}
	view.Leaders = ev.standings().leaders(podiumRows)
	if e.run == nil {
		return
	}
	view.Results = []protocol.Result{ev.resultOf(e)}
	if len(ev.Unsaved) == 0 {
		view.Replay = e.Rounds[ev.Scored-1].Replay
	}
}

// resultOf is for an entrant with a run in the round that has just been scored.
func (ev *Event) resultOf(e *entrant) protocol.Result {
	result, score := e.run.Result(), e.Rounds[ev.Scored-1]
	result.Seat, result.Name = e.Seat, ev.nameOf(e)
	result.Place, result.Points = score.Place, score.Points
	result.Percent = score.Percent
	return result
}

// CompletePlayer adds the racer's place in the event, and their run as far as the viewer may see it.
func (ev *Event) CompletePlayer(player *protocol.Player, viewer int) {
	e := ev.entrantAt(player.Seat)
	if e == nil {
		return
	}
	player.Racer, player.Team, player.Unranked = e.Number, e.Team, ev.playsAlong(e)
	if row := ev.standings().of(e); row.Place != 0 {
		player.Standing = &row
	}
	if e.run == nil {
		return
	}
	player.Racing = true
	player.Status, player.TimeMS = e.run.Status, e.run.TimeMS
	switch {
	case viewer != player.Seat:
		player.Hidden = true
	case ev.game.Round.HasBegun():
		player.Board, player.Presses = e.run.Board.Rows(), e.run.Presses
	}
}

// playsAlong says that this round does not count for the entrant.
func (ev *Event) playsAlong(e *entrant) bool {
	if e.run != nil {
		return e.run.Unranked
	}
	return ev.isKnockout() && ev.game.Round.HasBegun() && (!e.Entered || e.OutIn != 0)
}

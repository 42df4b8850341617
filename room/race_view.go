package room

import "github.com/lightsout/lightsout/protocol"

func (race) sharesBoard() bool { return false }

func (r race) concealed() bool {
	config := &r.s.Config
	return r.s.Round.Phase == protocol.Playing &&
		(config.HideBoards || config.Goal == protocol.FewestPresses || r.isAttempt())
}

func (r race) concealedPresses(viewer int) int {
	if !r.concealed() {
		return 0
	}
	if racer := r.racerAt(viewer); racer != nil {
		return racer.Presses
	}
	return 0
}

func (r race) spectatorDelay() int64 { return int64(r.s.Config.SpectatorDelayMS) }

// playersHearSpectators is false while a spectator's word could help a racer.
func (r race) playersHearSpectators() bool { return !r.underWay() }

func (r race) hasBegun() bool {
	round := &r.s.Round
	return round.Phase == protocol.Playing || round.Phase == protocol.Finished && !round.Abandoned
}

func (r race) disclosure() Disclosure {
	switch {
	case !r.hasBegun() || r.s.Origin.Kind == protocol.KindDaily:
		return DiscloseNothing
	case !r.concealed() && r.isAttempt():
		return DiscloseNothing
	case !r.concealed():
		return DisclosePresses
	case r.s.Config.Goal == protocol.FirstToClear:
		return DiscloseStandings
	}
	return DiscloseNothing
}

func (r race) completeView(view *protocol.Room, viewer int) {
	if r.hasBegun() && r.seesPuzzle(viewer) {
		view.Board = r.s.Round.Puzzle.Board.Rows()
	}
	if r.s.Round.Phase == protocol.Finished {
		view.Results = r.results()
	}
	if r.hasSeries() {
		view.Series = r.s.Series.view()
	}
}

func (r race) completePlayer(player *protocol.Player, viewer int) {
	s := r.s.Seats[player.Seat]
	if r.features.forfeitsOnlyToPeople {
		player.ForfeitsAt = r.forfeitsAt(s)
	}
	if r.CreditsLag() {
		player.PingMS = s.RoundTripMS
	}
	racer := r.racerAt(player.Seat)
	if racer == nil {
		return
	}
	player.Racing, player.Status, player.TimeMS = true, racer.Status, racer.TimeMS
	switch {
	case !r.hasBegun():
	case r.Sees(viewer, player.Seat):
		player.Board = racer.Board.Rows()
	default:
		player.Hidden, player.Presses = true, 0
	}
}

func (r race) results() []protocol.Result {
	results := []protocol.Result{}
	for _, racer := range r.s.Round.Racers {
		results = append(results, racer.Result)
	}
	return results
}

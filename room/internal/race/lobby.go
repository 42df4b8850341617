package race

import (
	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

func setToRace(s *seat.Seat) bool { return s.Online() && s.Ready }

// enoughAreReady reports whether a race could start with those who are ready, one of whom must be a person.
func (r *Race) enoughAreReady() bool {
	fewest := 2
	if r.game.Options.Attempt {
		fewest = 1
	}
	seats := r.game.Seats
	return seats.Count(setToRace) >= fewest && seats.Any(func(s *seat.Seat) bool { return s.Present() && s.Ready })
}

func (r *Race) considerCountdown() {
	g := r.game
	online := g.Seats.Count((*seat.Seat).Online)
	switch {
	case r.Series.Binding:
		if r.Series.Played > 0 || online == g.Seats.Taken() {
			r.beginCountdown()
		}
	case g.Config.HostStarts:
	case !r.enoughAreReady():
		if g.Round.NextAt != 0 {
			g.Round.NextAt = 0
			g.AnnounceState()
		}
	case g.Seats.Count(setToRace) == online:
		r.beginCountdown()
	case g.Round.NextAt == 0:
		g.Round.NextAt = g.Now + g.Waits.LobbyMS
		g.AnnounceState()
	}
}

// StartByHost begins the countdown for those who are ready, whether or not the host is among them.
func (r *Race) StartByHost() *protocol.Error {
	switch round := &r.game.Round; {
	case round.Phase == protocol.Finished:
		return round.WrongPhase()
	case round.Phase != protocol.Lobby:
		return game.ErrUnderWay
	case !r.enoughAreReady():
		return protocol.Errorf(protocol.NotAllowed, "a race needs two who are ready, one of them a person").Because("too_few_ready")
	}
	r.beginCountdown()
	return nil
}

func (r *Race) endLobbyWait() {
	if r.Series.Binding {
		r.abandon()
		return
	}
	r.beginCountdown()
}

func (r *Race) beginCountdown() {
	if r.Series.Over {
		// It ended while this lobby waited.
		r.startSeriesOver()
	}
	r.Heat.BeginCountdown()
	for s := range r.game.Seats.All() {
		if setToRace(s) || r.Series.Binding {
			entered := r.Heat.Enter(s.ID)
			if r.Party != nil {
				r.Heat.Track(entered, r.stage().Solution)
			}
			r.Racers = append(r.Racers, racer{Seat: s.Number, Name: s.Name, Bot: s.BotLevel()})
			r.enterSeries(s)
		}
	}
	r.LastRound = nil
	r.giveHandicaps()
	r.game.AnnounceState()
}

// startSeriesOver clears the score in a lobby. A party is then one over the boards that it has yet to show.
func (r *Race) startSeriesOver() {
	if r.Party != nil {
		r.Party.Stages, r.Party.Next = r.Party.Stages[r.Series.Played:], nil
	}
	r.resetSeries()
}

// abandon ends a match that somebody never arrived at.
func (r *Race) abandon() {
	r.Series = series{Series: protocol.Series{Over: true}}
	r.game.Round.Abandoned = true
	r.game.Round.NextAt = 0
	r.game.FinishRound("", nil)
	r.game.AnnounceState()
}

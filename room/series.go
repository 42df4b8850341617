package room

import (
	"cmp"

	"github.com/lightsout/lightsout/protocol"
)

type series struct {
	protocol.Series
	// Binding marks a match that the server made: its players race every round, and to leave is to lose.
	Binding bool `json:",omitempty"`
	// Quitter has ended the series by leaving it to Survivor. It is over once the round under way is.
	Quitter  string         `json:",omitempty"`
	Survivor string         `json:",omitempty"`
	Players  []seriesPlayer `json:",omitempty"`
}

func (r race) hasSeries() bool { return r.s.Config.BestOf > 1 || r.s.Origin.Kind == protocol.KindMatch }

func (r race) midSeries() bool { return r.hasSeries() && !r.s.Series.Over }

func (r race) isMajority(wins int) bool { return wins > r.s.Config.BestOf/2 }

// scoreSeries counts the round that has just finished, and gives the series' result if that ends it.
func (r race) scoreSeries() *SeriesResult {
	if !r.hasSeries() {
		return nil
	}
	round, standing := &r.s.Round, &r.s.Series
	standing.Played++
	r.countForTieBreak()
	if round.Winner != nil {
		r.countWin(round.Racers[0])
		if p := standing.player(round.Racers[0].ID); p != nil && p.Gone && r.isMajority(p.Wins) {
			// They had played the deciding round to its end before they left.
			standing.Survivor = ""
			if standing.Quitter == p.ID {
				standing.Quitter = ""
			}
			return r.endSeries(p.ID)
		}
	}
	leader, wins := r.leader()
	if standing.Quitter == "" && !r.isMajority(wins) && standing.Played < r.s.Config.BestOf {
		round.NextAt = r.s.Now + intermissionMS
		r.excuseWaiting()
		return nil
	}
	return r.endSeries(leader)
}

// excuseWaiting starts the absence of those who had cleared from now, so that a slow rival cannot run it out.
func (r race) excuseWaiting() {
	for s := range r.seats() {
		if racer := r.racerAt(s.Number); racer != nil && racer.Status == protocol.Cleared && !s.online() && r.awaitedInSeries(s) {
			s.OfflineSince = r.s.Now
		}
	}
}

func (r race) countWin(winner *racer) {
	if p := r.s.Series.player(winner.ID); p != nil {
		p.Wins++
		// They may have left and come back to another seat.
		if s := r.seatOf(winner.ID); s != nil {
			s.Wins = p.Wins
		}
	} else if !winner.Left {
		r.seatAt(winner.Seat).Wins++
	}
}

// leader is whoever has won most and not walked out, or nobody if that is shared.
func (r race) leader() (player string, wins int) {
	wins = -1
	var best *seriesPlayer
	for s := range r.seats() {
		switch p := r.s.Series.player(s.ID); {
		case s.ID == r.s.Series.Quitter, r.features.keepsParticipants && (p == nil || p.Gone):
		case s.Wins > wins, s.Wins == wins && compareTied(p, best) > 0:
			player, wins, best = s.ID, s.Wins, p
		case s.Wins == wins && compareTied(p, best) == 0:
			player = ""
		}
	}
	return player, wins
}

func (r race) endSeries(winner string) *SeriesResult {
	standing := &r.s.Series
	winner = cmp.Or(standing.Survivor, winner)
	result := &SeriesResult{ID: r.secretID("series"), Winner: winner}
	for _, racer := range r.s.Round.Racers {
		result.Players = append(result.Players, racer.ID)
		if r.s.Series.Quitter != "" && racer.ID != r.s.Series.Quitter && winner == "" {
			// Both have gone by now, and the one who went first loses.
			result.Winner = racer.ID
		}
	}
	over := protocol.Series{Played: standing.Played, Over: true, Winner: result.Winner}
	if quitter := standing.player(standing.Quitter); quitter != nil {
		over.Left = quitter.SeriesPlayer
	}
	*standing = series{Series: over, Players: standing.Players}
	if r.s.Round.Phase == protocol.Finished {
		r.s.Round.NextAt = 0
	}
	return result
}

// quitSeries ends a match that a player walks out of, and a friendly series that has fewer than two players left.
func (r race) quitSeries(s *seat) {
	standing := &r.s.Series
	if standing.Quitter != "" {
		return
	}
	if noContest := r.loseSeriesPlayer(s); !noContest && !standing.Binding {
		return
	}
	standing.Quitter = s.ID
	switch binding, phase := standing.Binding, r.s.Round.Phase; {
	case r.underWay():
	case binding && phase == protocol.Lobby:
		r.abandon()
	case binding && phase == protocol.Finished:
		leader, _ := r.leader()
		summary := protocol.Replay{Origin: r.s.Origin, StartedAt: r.s.Round.StartsAt, Players: r.results()}
		r.s.Unsaved = append(r.s.Unsaved, Record{Replay: summary, Series: r.endSeries(leader)})
	case !binding:
		r.endSeries("")
	}
	if r.features.keepsParticipants && r.s.Round.Phase == protocol.Finished {
		// Being ready was for the series' next round, and must not hurry anyone past its result.
		r.unreadyAll()
	}
}

func (r race) abandon() {
	r.s.Series = series{Series: protocol.Series{Over: true}}
	round := &r.s.Round
	round.Phase, round.Abandoned, round.FinishedAt, round.NextAt = protocol.Finished, true, r.s.Now, 0
	r.unreadyAll()
	r.announceState()
}

func (r race) endIntermission() {
	r.s.Round.NextAt = 0
	if !r.canDeal() {
		// Otherwise the new round, which follows at once, is the announcement.
		r.announceState()
	}
}

func (r race) wantsAnotherRound() bool {
	if !r.midSeries() {
		return r.someoneWantsAnotherRound()
	}
	// The pause between rounds is cut short only once everyone is ready, so that all can read the result.
	waiting := r.countSeats(func(s *seat) bool { return s.present() && !s.Ready })
	return r.s.Round.NextAt == 0 || waiting == 0 && r.countSeats((*seat).present) > 0
}

// continueSeries readies the racers for their next round, or clears the score for a new series.
func (r race) continueSeries() {
	if !r.midSeries() {
		r.resetSeries()
		return
	}
	for _, racer := range r.s.Round.Racers {
		if !racer.Left {
			r.seatAt(racer.Seat).Ready = true
		}
	}
}

func (r *Room) resetSeries() {
	// Two who meet again by choice could farm each other's rating.
	r.s.Series, r.s.Origin.Rated = series{}, false
	for s := range r.seats() {
		s.Wins = 0
	}
}

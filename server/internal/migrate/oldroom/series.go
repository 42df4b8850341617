package oldroom

import (
	"cmp"
	"slices"
)

// HasSeries reports whether a race's rounds form a series.
func (r *Room) HasSeries() bool {
	return r.Config.Mode == Race && (r.Config.BestOf > 1 || r.Origin.Kind == KindMatch)
}

func (r race) midSeries() bool          { return r.HasSeries() && !r.Series.Over }
func (r race) isMajority(wins int) bool { return wins > r.Config.BestOf/2 }

func (s *Series) player(id string) *SeriesPlayer {
	if i := slices.IndexFunc(s.Players, func(p SeriesPlayer) bool { return p.ID == id }); i >= 0 {
		return &s.Players[i]
	}
	return nil
}

// enterSeries runs at each countdown.
func (r race) enterSeries() {
	series := &r.Series
	for _, racer := range r.Round.Racers {
		if !r.HasSeries() || series.player(racer.ID) != nil {
			continue
		}
		if len(series.Players) == maxRaceSeats {
			unseated := slices.IndexFunc(series.Players, func(p SeriesPlayer) bool { return r.seatOf(p.ID) == nil })
			series.Players = slices.Delete(series.Players, unseated, unseated+1)
		}
		series.Players = append(series.Players, SeriesPlayer{Tally: Tally{ID: racer.ID, Name: racer.Name}, Bot: racer.Bot != ""})
	}
}

func (r race) restoreSeat(s *Seat) {
	if p := r.Series.player(s.ID); p != nil {
		s.Wins = p.Wins
		p.Gone = false
	}
}

// awaitedInSeries reports whether another person waits for the seat's player between two rounds.
func (r race) awaitedInSeries(s *Seat) bool {
	p := r.Series.player(s.ID)
	return p != nil && !p.Gone && !r.Series.Over && !r.underWay() &&
		slices.ContainsFunc(r.Series.Players, func(other SeriesPlayer) bool { return other.ID != s.ID && !other.Bot })
}

// scoreSeries counts the round that has just finished, and gives the series' result if that ends it.
func (r race) scoreSeries() *SeriesResult {
	if !r.HasSeries() {
		return nil
	}
	round, series := &r.Round, &r.Series
	series.Played++
	r.countForTieBreak()
	if round.Winner != nil {
		r.countWin(round.Racers[0])
		if p := series.player(round.Racers[0].ID); p != nil && p.Gone && r.isMajority(p.Wins) {
			// They had played the deciding round to its end before they left.
			series.Survivor = ""
			if series.Quitter == p.ID {
				series.Quitter = ""
			}
			return r.endSeries(p.ID)
		}
	}
	leader, wins := r.leader()
	if series.Quitter != "" || r.isMajority(wins) || series.Played >= r.Config.BestOf {
		return r.endSeries(leader)
	}
	round.NextAt = r.Now + intermissionMS
	for s := range r.seats() {
		if racer := r.racerAt(s.Number); racer != nil && racer.Status == Cleared && !s.Online() && r.awaitedInSeries(s) {
			s.OfflineSince = r.Now
		}
	}
	return nil
}

func (r race) countForTieBreak() {
	for _, racer := range r.Round.Racers {
		p := r.Series.player(racer.ID)
		if p == nil || !r.Config.TieBreak {
			continue
		}
		p.PlacesAhead += maxRaceSeats + 1 - racer.Place
		if racer.Status == Cleared {
			p.SpareMS += int64(r.Config.TimeLimitMS) - racer.creditedMS()
		}
	}
}

func (r race) countWin(winner *Racer) {
	if p := r.Series.player(winner.ID); p != nil {
		p.Wins++
		if s := r.seatOf(winner.ID); s != nil {
			s.Wins = p.Wins
		}
	} else if !winner.Left {
		r.seatAt(winner.Seat).Wins++
	}
}

// compareTied is positive if a wins a tie with b.
func compareTied(a, b *SeriesPlayer) int {
	if a == nil || b == nil {
		return 0
	}
	return cmp.Or(cmp.Compare(a.PlacesAhead, b.PlacesAhead), cmp.Compare(a.SpareMS, b.SpareMS))
}

// leader is whoever has won most and not walked out, or nobody if that is shared.
func (r race) leader() (player string, wins int) {
	wins = -1
	var best *SeriesPlayer
	for s := range r.seats() {
		switch p := r.Series.player(s.ID); {
		case s.ID == r.Series.Quitter, r.isFormat2() && (p == nil || p.Gone):
		case s.Wins > wins, s.Wins == wins && compareTied(p, best) > 0:
			player, wins, best = s.ID, s.Wins, p
		case s.Wins == wins && compareTied(p, best) == 0:
			player = ""
		}
	}
	return player, wins
}

func (r race) endSeries(winner string) *SeriesResult {
	series := &r.Series
	winner = cmp.Or(series.Survivor, winner)
	result := &SeriesResult{ID: r.secretID("series"), Winner: winner}
	for _, racer := range r.Round.Racers {
		result.Players = append(result.Players, racer.ID)
		if series.Quitter != "" && racer.ID != series.Quitter && winner == "" {
			result.Winner = racer.ID
		}
	}
	over := Score{Played: series.Played, Over: true, Winner: result.Winner}
	if quitter := series.player(series.Quitter); quitter != nil {
		over.Left = quitter.Tally
	}
	*series = Series{Score: over, Players: series.Players}
	if r.Round.Phase == Finished {
		r.Round.NextAt = 0
	}
	return result
}

// loseSeriesPlayer notes that a player has gone, and reports whether that leaves the series without a contest.
func (r race) loseSeriesPlayer(s *Seat) bool {
	series := &r.Series
	p := series.player(s.ID)
	if p == nil || series.Over {
		return false
	}
	p.Gone = true
	remaining := slices.DeleteFunc(slices.Clone(series.Players), func(p SeriesPlayer) bool { return p.Gone })
	if len(remaining) == 1 {
		series.Survivor = remaining[0].ID
	}
	return len(remaining) < 2
}

// quitSeries ends a match that a player walks out of, and a friendly series that has fewer than two players left.
func (r race) quitSeries(s *Seat) {
	series := &r.Series
	if series.Quitter != "" {
		return
	}
	noContest := r.loseSeriesPlayer(s)
	if !noContest && !series.Binding {
		return
	}
	series.Quitter = s.ID
	switch {
	case r.underWay():
	case !series.Binding:
		r.endSeries("")
	case r.Round.Phase == Lobby:
		r.abandon()
	case r.Round.Phase == Finished:
		leader, _ := r.leader()
		summary := Replay{Origin: r.Origin, StartedAt: r.Round.StartsAt, Players: r.results()}
		r.Unsaved = append(r.Unsaved, Record{Replay: summary, Series: r.endSeries(leader)})
	}
	if r.isFormat2() && r.Round.Phase == Finished {
		r.unreadyAll()
	}
}

func (r race) abandon() {
	r.Series = Series{Score: Score{Over: true}}
	r.Round.Phase = Finished
	r.Round.Abandoned = true
	r.Round.FinishedAt = r.Now
	r.Round.NextAt = 0
	r.unreadyAll()
	r.changed()
}

func (r race) endIntermission() {
	r.Round.NextAt = 0
	if !r.canDeal() {
		r.changed()
	}
}

func (r race) wantsAnotherRound() bool {
	if !r.midSeries() {
		return r.someoneWantsAnotherRound()
	}
	waiting := r.countSeats(func(s *Seat) bool { return s.present() && !s.Ready })
	return r.Round.NextAt == 0 || waiting == 0 && r.countSeats((*Seat).present) > 0
}

// continueSeries readies the racers for their next round, or clears the score for a new series.
func (r race) continueSeries() {
	if !r.midSeries() {
		r.resetSeries()
		return
	}
	for _, racer := range r.Round.Racers {
		if !racer.Left {
			r.seatAt(racer.Seat).Ready = true
		}
	}
}

func (r *Room) resetSeries() {
	r.Series = Series{}
	r.Origin.Rated = false
	for s := range r.seats() {
		s.Wins = 0
	}
}

package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
)

// seriesPlayer is someone who has raced in this series. Their wins outlast their seat.
type seriesPlayer struct {
	protocol.SeriesPlayer
	Bot bool `json:",omitempty"`
	// Gone says that they have left, or stayed away too long.
	Gone bool `json:",omitempty"`
	// PlacesAhead and SpareMS break a tie. They add up how far each round's place and time were from the worst, so
	// that a round which the player missed counts as the worst.
	PlacesAhead int   `json:",omitempty"`
	SpareMS     int64 `json:",omitempty"`
}

func (r race) countForTieBreak() {
	for _, racer := range r.s.Round.Racers {
		if p := r.s.Series.player(racer.ID); p != nil && r.s.Config.TieBreak {
			if p.PlacesAhead += protocol.MaxRaceSeats + 1 - racer.Place; racer.Status == protocol.Cleared {
				p.SpareMS += int64(r.s.Config.TimeLimitMS) - racer.creditedMS()
			}
		}
	}
}

// compareTied is positive if a wins a tie with b. Without tie_break, nobody does.
func compareTied(a, b *seriesPlayer) int {
	if a == nil || b == nil {
		return 0
	}
	return cmp.Or(cmp.Compare(a.PlacesAhead, b.PlacesAhead), cmp.Compare(a.SpareMS, b.SpareMS))
}

func (s *series) player(id string) *seriesPlayer {
	if i := slices.IndexFunc(s.Players, func(p seriesPlayer) bool { return p.ID == id }); i >= 0 {
		return &s.Players[i]
	}
	return nil
}

// enterSeries runs at each countdown.
func (r race) enterSeries() {
	if !r.features.keepsParticipants || !r.hasSeries() {
		return
	}
	standing := &r.s.Series
	for _, racer := range r.s.Round.Racers {
		if standing.player(racer.ID) != nil {
			continue
		}
		if len(standing.Players) == protocol.MaxRaceSeats {
			// This racer has a seat, so one of the listed players has none.
			unseated := slices.IndexFunc(standing.Players, func(p seriesPlayer) bool { return r.seatOf(p.ID) == nil })
			standing.Players = slices.Delete(standing.Players, unseated, unseated+1)
		}
		standing.Players = append(standing.Players, seriesPlayer{SeriesPlayer: protocol.SeriesPlayer{ID: racer.ID, Name: racer.Name}, Bot: racer.Bot != ""})
	}
}

// restoreSeat gives a player who returns their wins.
func (r race) restoreSeat(s *seat) {
	if p := r.s.Series.player(s.ID); p != nil {
		s.Wins, p.Gone = p.Wins, false
	}
}

// loseSeriesPlayer notes that a player has gone, and reports whether that leaves the series without a contest.
func (r race) loseSeriesPlayer(s *seat) bool {
	standing := &r.s.Series
	p := standing.player(s.ID)
	if p == nil || standing.Over {
		return false
	}
	p.Gone = true
	remaining := slices.DeleteFunc(slices.Clone(standing.Players), func(p seriesPlayer) bool { return p.Gone })
	if len(remaining) == 1 {
		standing.Survivor = remaining[0].ID
	}
	return len(remaining) < 2
}

// awaitedInSeries reports whether another person waits for the seat's player between two rounds.
func (r race) awaitedInSeries(s *seat) bool {
	standing := &r.s.Series
	p := standing.player(s.ID)
	return p != nil && !p.Gone && !standing.Over && !r.underWay() &&
		slices.ContainsFunc(standing.Players, func(other seriesPlayer) bool { return other.ID != s.ID && !other.Bot })
}

// view is the standing as everyone sees it.
func (s *series) view() *protocol.Series {
	view := s.Series
	for i, p := range s.Players {
		view.Wins[i] = p.SeriesPlayer
	}
	return &view
}

package race

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
	"github.com/lightsout/lightsout/room/run"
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
	// Rounds are a party's. The list never changes once it is made.
	Rounds []protocol.RoundScore `json:",omitempty"`
}

func (s *series) player(id string) *seriesPlayer {
	if i := slices.IndexFunc(s.Players, func(p seriesPlayer) bool { return p.ID == id }); i >= 0 {
		return &s.Players[i]
	}
	return nil
}

// lose notes that a player has gone, and reports whether that leaves the series without a contest.
func (s *series) lose(id string) bool {
	p := s.player(id)
	if p == nil || s.Over {
		return false
	}
	p.Gone = true
	remaining := slices.DeleteFunc(slices.Clone(s.Players), func(p seriesPlayer) bool { return p.Gone })
	if len(remaining) == 1 {
		s.Survivor = remaining[0].ID
	}
	return len(remaining) < 2
}

func (r *Race) hasSeries() bool {
	return r.game.Config.BestOf > 1 || r.game.Options.Binding || r.Party != nil
}

func (r *Race) midSeries() bool { return r.hasSeries() && !r.Series.Over }

func (r *Race) isMajority(wins int) bool { return r.Party == nil && wins > r.game.Config.BestOf/2 }

func (r *Race) mostRounds() int {
	if r.Party != nil {
		return len(r.Party.Stages)
	}
	return r.game.Config.BestOf
}

// enterSeries runs for each racer at each countdown.
func (r *Race) enterSeries(s *seat.Seat) {
	if !r.hasSeries() || r.Series.player(s.ID) != nil {
		return
	}
	players := r.Series.Players
	if len(players) == protocol.MaxRaceSeats {
		// This racer has a seat, so one of the listed players has none.
		unseated := slices.IndexFunc(players, func(p seriesPlayer) bool { return r.game.Seats.Of(p.ID) == nil })
		players = slices.Delete(players, unseated, unseated+1)
	}
	players = append(players, seriesPlayer{SeriesPlayer: protocol.SeriesPlayer{ID: s.ID, Name: s.Name}, Bot: s.IsBot()})
	r.Series.Players = players
}

// scoreSeries counts the round that has just finished, and gives the series' result if that ends it.
func (r *Race) scoreSeries() *game.SeriesResult {
	if !r.hasSeries() {
		return nil
	}
	g := r.game
	r.Series.Played++
	if r.Party != nil {
		r.scoreParty()
	} else if g.Config.TieBreak {
		r.countForTieBreak()
	}
	if winner := r.Series.player(g.Round.Results[0].ID); winner != nil && g.Round.Winner != nil {
		winner.Wins++
		if winner.Gone && r.isMajority(winner.Wins) {
			// They had played the deciding round to its end before they left.
			r.Series.Survivor = ""
			if r.Series.Quitter == winner.ID {
				r.Series.Quitter = ""
			}
			return r.endSeries(winner.ID)
		}
	}
	leader, wins := r.leader()
	if r.Series.Quitter != "" || r.isMajority(wins) || r.Series.Played >= r.mostRounds() {
		return r.endSeries(leader)
	}
	g.Round.NextAt = g.Now + g.Waits.IntermissionMS
	if r.Party != nil {
		// There are standings to read too.
		g.Round.NextAt += g.Waits.IntermissionMS
	}
	r.excuseWaiting()
	return nil
}

func (r *Race) countForTieBreak() {
	for _, result := range r.game.Round.Results {
		p := r.Series.player(result.ID)
		if p == nil {
			continue
		}
		p.PlacesAhead += protocol.MaxRaceSeats + 1 - result.Place
		if own := run.OfResult(result); own.Cleared() {
			p.SpareMS += int64(r.game.Config.TimeLimitMS) - own.CreditedMS()
		}
	}
}

// leader is whoever has won most and not walked out, or nobody if that is shared.
func (r *Race) leader() (player string, wins int) {
	bestFirst := func(a, b seriesPlayer) int {
		return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.PlacesAhead, a.PlacesAhead), cmp.Compare(b.SpareMS, a.SpareMS))
	}
	staying := slices.DeleteFunc(slices.Clone(r.Series.Players), func(p seriesPlayer) bool {
		return p.Gone || p.ID == r.Series.Quitter || r.game.Seats.Of(p.ID) == nil
	})
	if r.Party != nil {
		return r.partyLeader(staying), 0
	}
	slices.SortFunc(staying, bestFirst)
	switch {
	case len(staying) == 0:
		return "", 0
	case len(staying) > 1 && bestFirst(staying[0], staying[1]) == 0:
		return "", staying[0].Wins
	}
	return staying[0].ID, staying[0].Wins
}

func (r *Race) endSeries(leader string) *game.SeriesResult {
	winner := cmp.Or(r.Series.Survivor, leader)
	result := &game.SeriesResult{ID: r.game.RoundID("series"), Winner: winner, Scores: r.scores()}
	for _, racer := range r.game.Round.Results {
		result.Players = append(result.Players, racer.ID)
		if r.Series.Quitter != "" && racer.ID != r.Series.Quitter && winner == "" {
			// Both have gone by now, and the one who went first loses.
			result.Winner = racer.ID
		}
	}
	over := protocol.Series{Played: r.Series.Played, Over: true, Winner: result.Winner}
	if quitter := r.Series.player(r.Series.Quitter); quitter != nil {
		over.Left = quitter.SeriesPlayer
	}
	r.Series = series{Series: over, Players: r.Series.Players}
	r.game.Round.NextAt = 0
	return result
}

func (r *Race) scores() (scores []game.SeriesScore) {
	points := map[string]int{}
	if r.Party != nil {
		for _, row := range r.rank(r.Series.Players, r.Series.Played) {
			points[row.ID] = row.Points
		}
	}
	for _, p := range r.Series.Players {
		scores = append(scores, game.SeriesScore{ID: p.ID, Wins: p.Wins, Points: points[p.ID]})
	}
	return scores
}

func (r *Race) endIntermission() {
	r.game.Round.NextAt = 0
	if !r.canGoOn() {
		// Otherwise the new round, which follows at once, is the announcement.
		r.game.AnnounceState()
	}
}

func (r *Race) wantsAnotherRound() bool {
	g := r.game
	if !r.midSeries() {
		return g.SomeoneIsReady()
	}
	// The pause between rounds is cut short only once everyone is ready, so that all can read the result.
	stillReading := g.Seats.Any(func(s *seat.Seat) bool { return s.Present() && !s.Ready })
	return g.Round.NextAt == 0 || !stillReading && g.Seats.Any((*seat.Seat).Present)
}

// continueSeries readies the racers for their next round, or clears the score for a new series.
func (r *Race) continueSeries() {
	if !r.midSeries() {
		r.resetSeries()
		return
	}
	for _, each := range r.Racers {
		if !each.Left {
			r.game.Seats.At(each.Seat).Ready = true
		}
	}
}

func (r *Race) resetSeries() {
	r.Series = series{}
	// Two who meet again by choice could farm each other's rating.
	r.game.Origin.Rated = false
}

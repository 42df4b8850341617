package records

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Strike takes results off the tables, and says what the id named: a "round" (by its replay), a "match"
// or a "player". A match's rating changes are taken back, as they are with the round that ended it; a
// player loses all their ratings and times. Striking again changes nothing.
func (s *Service) Strike(ctx context.Context, id string) (string, error) {
	var missing error = notFound("%.40q is not the id of a replay, a match or a player that is still kept", id)
	if !wellFormed(id) {
		return "", missing
	}
	if err := s.ProcessOutbox(ctx); err != nil {
		return "", err
	}
	stored, err := txn.ReadOne[storedReplay](ctx, s.table, replayKey(id))
	if err != nil {
		return "", err
	}
	if stored != nil {
		return "round", s.strikeRound(ctx, stored)
	}
	if found, err := s.strikeMatch(ctx, id); found || err != nil {
		return "match", err
	}
	if p, err := s.readProfile(ctx, id); p == nil {
		return "", cmp.Or(err, missing)
	}
	return "player", s.strikePlayer(ctx, id)
}

func (s *Service) strikeRound(ctx context.Context, stored *storedReplay) error {
	struck := func(round Round) bool { return round.Replay == stored.Replay.ID }
	for _, player := range stored.Replay.Players {
		err := txn.Run(ctx, s.table, func(t *txn.Txn) error {
			if date := stored.Replay.Daily; date != "" {
				if err := s.strikeAttempt(t, date, player.ID); err != nil {
					return err
				}
			}
			return edit(t, player.ID, func(p *profile) { p.strikeRounds(struck) })
		})
		if err != nil {
			return err
		}
	}
	_, err := s.strikeMatch(ctx, stored.Series)
	return err
}

func (p *profile) strikeRounds(struck func(Round) bool) {
	p.Bests = slices.DeleteFunc(p.Bests, struck)
	maps.DeleteFunc(p.Fastest, func(_ string, best Round) bool { return struck(best) })
	for i, round := range p.Recent {
		if struck(round) {
			p.Recent[i].Unranked = Struck
		}
	}
}

func (s *Service) strikeAttempt(t *txn.Txn, date, player string) error {
	attempt, err := txn.Get[Attempt](t, attemptKey(date, player))
	if attempt != nil && attempt.Round != nil && attempt.Round.Unranked != Struck {
		attempt.Round.Unranked = Struck
		t.Put(attemptKey(date, player), attempt, s.attemptLifetime())
		unlistAttempt(t, date, player)
	}
	return err
}

func (s *Service) strikeMatch(ctx context.Context, id string) (found bool, err error) {
	err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
		series, err := txn.Get[ratedSeries](t, seriesKey(id))
		if found = series != nil; !found {
			return err
		}
		for _, m := range series.Changes {
			if err := edit(t, m.Player, func(p *profile) { p.takeBack(id, series.Pool, m) }); err != nil {
				return err
			}
		}
		t.PutListed(countedSeries, seriesKey(id), ratedSeries{Pool: series.Pool}, s.now(), s.seriesLifetime())
		return nil
	})
	return found, err
}

// takeBack undoes a match's rating change. Later matches are not rated again.
func (p *profile) takeBack(id, pool string, m ratingChange) {
	if i := slices.IndexFunc(p.Matches, func(match Match) bool { return match.ID == id }); i >= 0 {
		if p.Matches[i].Unranked == Struck {
			return // The player was struck, which already removed these points.
		}
		p.Matches[i].Unranked = Struck
	}
	st, ok := p.Ratings[pool]
	if !ok {
		return
	}
	st.Value -= m.Points
	st.tally(m.Score, -1)
	p.Ratings[pool] = st
	if st.Wins+st.Draws+st.Losses <= 0 {
		delete(p.Ratings, pool)
	}
}

func (s *Service) strikePlayer(ctx context.Context, player string) error {
	return txn.Run(ctx, s.table, func(t *txn.Txn) error {
		for _, date := range s.keptDates() {
			if err := s.strikeAttempt(t, date, player); err != nil {
				return err
			}
		}
		return edit(t, player, func(p *profile) {
			p.Ratings = nil
			p.strikeRounds(func(Round) bool { return true })
			for i := range p.Matches {
				p.Matches[i].Unranked = Struck
			}
		})
	})
}

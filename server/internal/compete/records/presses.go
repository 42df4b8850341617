package records

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// pressesScore ranks by presses and then by time.
func pressesScore(round Round) int64 {
	const longestMS = 1 << 24
	return int64(round.Presses)*longestMS + min(round.TimeMS, longestMS-1)
}

// mendPresses gives a day's table by presses the rows of its table by time, if their numbers differ. They do where
// a node of the first release, which keeps only the latter, has added or removed a row.
func (s *Service) mendPresses(ctx context.Context, date string) error {
	byTime, byPresses := Table{DailyTable, date}.index(), Table{DailyPressesTable, date}.index()
	var counts [3]int
	// Counting the first table twice tells a lasting difference from a result that arrived in between.
	for i, index := range []string{byTime, byPresses, byTime} {
		var err error
		if counts[i], err = s.table.Count(ctx, index, store.MinScore, store.MaxScore); err != nil {
			return err
		}
	}
	if counts[0] == counts[1] || counts[0] != counts[2] || !s.mending.TryLock() {
		return nil
	}
	defer s.mending.Unlock()
	return errors.Join(s.rescore(ctx, date, byPresses, counts[1]), s.rescore(ctx, date, byTime, counts[0]))
}

// rescore lists or unlists the players of an index by their attempts. It goes from the end, so that removing a row
// moves none that are still to come.
func (s *Service) rescore(ctx context.Context, date, index string, count int) error {
	byPresses := Table{DailyPressesTable, date}.index()
	for end := count; end > 0; end -= batch {
		members, err := s.table.Range(ctx, store.Query{Index: index, Min: store.MinScore, Max: store.MaxScore, Offset: max(0, end-batch), Limit: min(end, batch)})
		if err != nil {
			return err
		}
		keys := make([]string, len(members))
		for i, member := range members {
			keys[i] = attemptKey(date, member.Name)
		}
		err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
			if err := t.Watch(keys...); err != nil {
				return err
			}
			for i, member := range members {
				attempt, err := txn.Get[Attempt](t, keys[i])
				switch {
				case err != nil:
					return err
				case attempt == nil || attempt.Round == nil || attempt.Round.Unranked != "":
					t.Remove(byPresses, member.Name)
				default:
					t.Add(byPresses, member.Name, pressesScore(*attempt.Round))
				}
			}
			t.Add(pressDaysIndex, date, s.expiry(date, s.dailyLifetime()))
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

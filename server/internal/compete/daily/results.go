package daily

import (
	"context"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/attempts"
	"github.com/lightsout/lightsout/server/internal/compete/replays"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxTrail = 12
	// maxLifetime bounds the dates under which a player's attempts have to be looked for.
	maxLifetime = 365 * compete.Day

	// daysIndex lists the dates that have leaderboards, by when those expire.
	daysIndex = "records:days"
)

// goals says how each of a day's leaderboards compares clears.
var goals = map[compete.Ranking]protocol.Goal{compete.DailyByTime: protocol.FirstToClear, compete.DailyByPresses: protocol.FewestPresses}

func indexOf(ranking compete.Ranking, date string) string {
	return compete.Leaderboard{Ranking: ranking, Name: date}.Index()
}

// lifetime is how long a day's leaderboards are kept after the day.
func (s *Service) lifetime() time.Duration { return min(s.Limits().ResultTTL, maxLifetime) }

// attemptLifetime outlasts the attempt's rows in the day's leaderboards.
func (s *Service) attemptLifetime() time.Duration { return s.lifetime() + attempts.UnplayedLifetime }

// Attempt is a player's one attempt at a day's board, as it is shown.
type Attempt struct {
	Room string `json:"room,omitempty"`
	// Round and Trail are set once the attempt has its result.
	Round *compete.Round `json:"round,omitempty"`
	Trail []bool         `json:"trail,omitempty"`
}

// shown is nil for no attempt, and for one that was given back.
func (s *Service) shown(attempt *attempts.Attempt) *Attempt {
	if attempt == nil || attempt.Room == "" {
		return nil
	}
	shown := &Attempt{Room: attempt.Room, Trail: attempt.Trail}
	if attempt.Round != nil {
		shown.Round = new(s.Shown(*attempt.Round, s.Limits().ResultTTL))
	}
	return shown
}

// Credit gives a spent attempt its result, and ranks a clean clear. The replay is nil if it is no longer kept.
func (s *Service) Credit(ctx context.Context, t *txn.Txn, player string, round compete.Round, replay *protocol.Replay) error {
	return s.Attempts.EditResult(t, round.Daily, player, s.attemptLifetime(), func(attempt *attempts.Attempt) bool {
		attempt.Round = &round
		if replay != nil {
			attempt.Trail = trailOf(ctx, replay)
		}
		if round.Cleared && round.Unranked == "" {
			for ranking, goal := range goals {
				t.Add(indexOf(ranking, round.Daily), player, round.Run().Cost(goal))
			}
			t.Add(daysIndex, round.Daily, s.Expiry(round.Daily, s.lifetime()))
		}
		return true
	})
}

// trailOf cuts a replay's presses into stretches, and says of each whether most of them led toward a dark board. It is
// empty if the solver could not tell.
func trailOf(ctx context.Context, replay *protocol.Replay) []bool {
	if _, err := replays.Annotate(ctx, replay); err != nil {
		return nil
	}
	presses := len(replay.Percent)
	trail := make([]bool, min(presses, maxTrail))
	for i := range trail {
		from, to := i*presses/len(trail), (i+1)*presses/len(trail)
		wastedBefore, _ := slices.BinarySearch(replay.Wasted, from)
		wastedByEnd, _ := slices.BinarySearch(replay.Wasted, to)
		trail[i] = 2*(wastedByEnd-wastedBefore) < to-from
	}
	return trail
}

// Strike takes a player's results of some dates off the leaderboards.
func (s *Service) Strike(t *txn.Txn, player string, dates ...string) error {
	for _, date := range dates {
		err := s.Attempts.EditResult(t, date, player, s.attemptLifetime(), func(attempt *attempts.Attempt) bool {
			if attempt.Round == nil || attempt.Round.Unranked == compete.Struck {
				return false
			}
			attempt.Round.Unranked = compete.Struck
			unlist(t, date, player)
			return true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func unlist(t *txn.Txn, date, player string) {
	for ranking := range goals {
		t.Remove(indexOf(ranking, date), player)
	}
}

// KeptDates lists every date of which an attempt can still be stored.
func (s *Service) KeptDates() []string {
	var dates []string
	for age := -compete.Day; age <= s.attemptLifetime()+2*compete.Day; age += compete.Day {
		dates = append(dates, compete.Date(s.Now()-age.Milliseconds()))
	}
	return dates
}

// Export gives a player's attempts by date.
func (s *Service) Export(ctx context.Context, player string) (map[string]Attempt, error) {
	dates, export := s.KeptDates(), map[string]Attempt{}
	kept, err := s.Attempts.ReadDays(ctx, player, dates...)
	for i, attempt := range kept {
		if shown := s.shown(attempt); shown != nil {
			export[dates[i]] = *shown
		}
	}
	return export, err
}

// Forget removes all of a player's attempts and rows.
func (s *Service) Forget(t *txn.Txn, player string) {
	for _, date := range s.KeptDates() {
		attempts.Forget(t, protocol.Origin{Daily: date}, player)
		unlist(t, date, player)
	}
}

// Expire removes the leaderboards that have outlived their lifetime.
func (s *Service) Expire(ctx context.Context) error {
	return s.Drain(ctx, daysIndex, s.Now(), func(days []store.Member) error {
		for _, date := range days {
			for ranking := range goals {
				if err := s.Unlist(ctx, indexOf(ranking, date.Name), store.MaxScore); err != nil {
					return err
				}
			}
		}
		return s.Table.Commit(ctx, store.Change{Remove: days})
	})
}

package records

import (
	"context"
	"slices"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	maxTrail            = 12
	maxUnplayedAttempts = 200_000
	// unplayedLifetime outlasts the day of an attempt that has no result yet.
	unplayedLifetime = 2 * day
	// maxDailyLifetime bounds the dates under which a player's attempts have to be looked for.
	maxDailyLifetime = 365 * day
)

// A played attempt leaves this quota, and is then kept or discarded with its player.
var unplayedAttempts = txn.Quota{Index: "records:unplayed"}

// dailyLifetime is how long a day's table is kept after the day.
func (s *Service) dailyLifetime() time.Duration { return min(s.limits().ResultTTL, maxDailyLifetime) }

// attemptLifetime outlasts the attempt's row in the day's table.
func (s *Service) attemptLifetime() time.Duration { return s.dailyLifetime() + unplayedLifetime }

// Attempt is a player's one counted try at a daily board.
type Attempt struct {
	Room string `json:"room,omitempty"`
	// Round is set once the attempt has its result.
	Round *Round `json:"round,omitempty"`
	// Trail cuts the presses into a few stretches, and says of each whether it brought the board nearer to dark.
	Trail []bool `json:"trail,omitempty"`
}

// streakGap is the time from one clear within which the next keeps a streak going. Days are UTC's, so someone who
// plays every day of their own can skip one of those.
const streakGap = 2 * day

// Streak counts daily boards that were cleared in a row.
type Streak struct {
	Days int    `json:"days"`
	Best int    `json:"best"`
	Last string `json:"last,omitempty"`
	// LastAt is when the last clear began. A node of the first release drops it, and then Last decides.
	LastAt int64 `json:"last_at,omitempty"`
}

// on gives the streak at a time. It is 0 days once no clear could keep it going.
func (s Streak) on(now int64) Streak {
	if s.Last < Date(now-day.Milliseconds()) && now-s.LastAt >= streakGap.Milliseconds() {
		s.Days = 0
	}
	return s
}

func (s Streak) extended(at int64) Streak {
	if Date(at) <= s.Last {
		return s
	}
	days := s.on(at).Days + 1
	return Streak{Days: days, Best: max(s.Best, days), Last: Date(at), LastAt: at}
}

// BeginAttempt notes the room of a player's attempt, unless they have one, and returns the one that counts.
func (s *Service) BeginAttempt(ctx context.Context, date, player, roomID string) (Attempt, error) {
	var attempt Attempt
	key := attemptKey(date, player)
	begin := func(t *txn.Txn) error {
		t.AssumeAbsent(key)
		known, err := txn.Get[Attempt](t, key)
		switch {
		case err != nil:
			return err
		case known != nil:
			attempt = *known
			return nil
		}
		attempt = Attempt{Room: roomID}
		t.PutListed(unplayedAttempts, key, attempt, s.now(), unplayedLifetime)
		return nil
	}
	err := store.Together(ctx, s.table,
		func(ctx context.Context) error { return txn.Run(ctx, s.table, begin) },
		// The count may miss this attempt, so it leaves room for one.
		func(ctx context.Context) error { return unplayedAttempts.Trim(ctx, s.table, maxUnplayedAttempts-1) },
	)
	return s.shownAttempt(attempt), err
}

// UnfinishedAttempts lists the rooms of the attempts that have no result yet, newest first, up to a limit.
func (s *Service) UnfinishedAttempts(ctx context.Context, limit int) (rooms []string, err error) {
	query := store.Query{Index: unplayedAttempts.Index, Min: s.now(), Max: store.MaxScore, Limit: limit}
	listed, err := s.table.Count(ctx, query.Index, query.Min, query.Max)
	if err != nil {
		return nil, err
	}
	query.Offset = max(listed-limit, 0)
	members, err := s.table.Range(ctx, query)
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, member := range slices.Backward(members) {
		keys = append(keys, member.Name)
	}
	attempts, err := txn.Read[Attempt](ctx, s.table, keys...)
	for _, attempt := range attempts {
		if attempt != nil && attempt.Round == nil {
			rooms = append(rooms, attempt.Room)
		}
	}
	return rooms, err
}

// Attempt is a player's attempt of a day, or nil, and their streak as it stands today.
func (s *Service) Attempt(ctx context.Context, date, player string) (*Attempt, Streak, error) {
	var attempt *Attempt
	var p *profile
	err := store.Together(ctx, s.table,
		func(ctx context.Context) (err error) {
			attempt, err = txn.ReadOne[Attempt](ctx, s.table, attemptKey(date, player))
			return err
		},
		func(ctx context.Context) (err error) { p, err = s.readProfile(ctx, player); return err },
	)
	if err != nil {
		return nil, Streak{}, err
	}
	if attempt != nil {
		*attempt = s.shownAttempt(*attempt)
	}
	if p == nil {
		return attempt, Streak{}, nil
	}
	return attempt, p.Streak.on(s.now()), nil
}

func (s *Service) shownAttempt(attempt Attempt) Attempt {
	if attempt.Round != nil {
		attempt.Round = new(s.shown(*attempt.Round, s.limits().ResultTTL))
	}
	return attempt
}

func (s *Service) creditDaily(ctx context.Context, t *txn.Txn, p *profile, round Round) error {
	attempt, err := txn.Get[Attempt](t, attemptKey(round.Daily, p.ID))
	if attempt == nil || attempt.Round != nil {
		return err
	}
	if round.Unranked == Void && !round.Cleared {
		// The attempt is given back.
		t.Delete(attemptKey(round.Daily, p.ID))
		t.Remove(unplayedAttempts.Index, attemptKey(round.Daily, p.ID))
		return nil
	}
	stored, err := txn.ReadOne[storedReplay](ctx, s.table, replayKey(round.Replay))
	if err != nil {
		return err
	}
	if stored != nil && Annotate(ctx, &stored.Replay) == nil {
		attempt.Trail = trailOf(&stored.Replay)
	}
	attempt.Round, p.LastDaily = &round, max(p.LastDaily, round.Daily)
	t.Put(attemptKey(round.Daily, p.ID), attempt, s.attemptLifetime())
	t.Remove(unplayedAttempts.Index, attemptKey(round.Daily, p.ID))
	if round.Cleared && round.Daily == Date(round.At) {
		p.Streak = p.Streak.extended(round.At)
	}
	if round.Cleared && round.Unranked == "" {
		t.Add(Table{DailyTable, round.Daily}.index(), p.ID, round.TimeMS)
		t.Add(Table{DailyPressesTable, round.Daily}.index(), p.ID, pressesScore(round))
		for _, days := range []string{daysIndex, pressDaysIndex} {
			t.Add(days, round.Daily, s.expiry(round.Daily, s.dailyLifetime()))
		}
	}
	return nil
}

func trailOf(replay *protocol.Replay) []bool {
	trail, before := make([]bool, min(len(replay.ToGo), maxTrail)), replay.Par
	for i := range trail {
		after := replay.ToGo[(i+1)*len(replay.ToGo)/len(trail)-1]
		trail[i], before = after < before, after
	}
	return trail
}

// keptDates lists every date of which an attempt can still be stored.
func (s *Service) keptDates() []string {
	var dates []string
	for age := -day; age <= s.attemptLifetime()+2*day; age += day {
		dates = append(dates, Date(s.now()-age.Milliseconds()))
	}
	return dates
}

func (s *Service) discardAttempts(t *txn.Txn, player string) {
	for _, date := range s.keptDates() {
		t.Delete(attemptKey(date, player))
		t.Remove(unplayedAttempts.Index, attemptKey(date, player))
		unlistAttempt(t, date, player)
	}
}

func unlistAttempt(t *txn.Txn, date, player string) {
	t.Remove(Table{DailyTable, date}.index(), player)
	t.Remove(Table{DailyPressesTable, date}.index(), player)
}

package profiles

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/compete"
)

// streakGap is the time from one clear within which the next keeps a streak going. Days are UTC's, so someone who
// plays every day of their own can skip one of those.
const streakGap = 2 * compete.Day

// Streak counts daily boards that were cleared in a row.
type Streak struct {
	Days int `json:"days"`
	Best int `json:"best"`
	// Last is the date of the last clear, and LastAt is when it began.
	Last   string `json:"last,omitempty"`
	LastAt int64  `json:"last_at,omitempty"`
}

// on gives the streak at a time. It is 0 days once no clear could keep it going.
func (s Streak) on(now int64) Streak {
	if now-s.LastAt >= streakGap.Milliseconds() {
		s.Days = 0
	}
	return s
}

func (s Streak) extended(at int64) Streak {
	if compete.Date(at) <= s.Last {
		return s
	}
	days := s.on(at).Days + 1
	return Streak{Days: days, Best: max(s.Best, days), Last: compete.Date(at), LastAt: at}
}

// Streak is a player's as it stands now.
func (s *Service) Streak(ctx context.Context, player string) (Streak, error) {
	p, err := s.Read(ctx, player)
	if p == nil {
		return Streak{}, err
	}
	return p.Streak.on(s.Now()), nil
}

// joined is the later of two streaks, or the longer if both could still go on, with the best of both.
func (s Streak) joined(other Streak) Streak {
	now, best := max(s.LastAt, other.LastAt), max(s.Best, other.Best)
	if other.on(now).Days > s.on(now).Days {
		s = other
	}
	s.Best = best
	return s
}

package challenge

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// endingIndex lists the challenges that have yet to be concluded, by when to look at them.
const endingIndex = "challenge-ending"

// settledAt is when a board that was begun at the last moment has been played out and entered.
func (c *challenge) settledAt() int64 {
	longest := 0
	for _, stage := range c.Stages {
		longest = max(longest, stage.TimeLimitMS)
	}
	return c.EndsAt + int64(longest) + time.Minute.Milliseconds()
}

func (s *Service) concludeDue(ctx context.Context) error {
	return s.Drain(ctx, endingIndex, s.Now(), func(due []store.Member) error {
		return compete.InParallel(due, func(member store.Member) error {
			return s.inTurn(ctx, member.Name, func(t *txn.Txn) error { return s.conclude(ctx, t, member.Name) })
		})
	})
}

func (s *Service) conclude(ctx context.Context, t *txn.Txn, id string) error {
	t.Remove(endingIndex, id)
	c, err := txn.Get[challenge](t, challengeKey(id))
	if c == nil || c.Concluded {
		return err
	}
	if settled := c.settledAt(); s.Now() < settled {
		t.Add(endingIndex, id, settled)
		return nil
	}
	participants, err := s.participants(ctx, id, playersIndex(id), MaxPlayers)
	if err != nil {
		return err
	}
	c.Concluded = true
	c.save(t)
	origin := c.origin(0)
	origin.ChallengeBoard = 0
	s.Concluded(t, origin, c.rank(participants))
	return nil
}

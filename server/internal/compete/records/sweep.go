package records

import (
	"context"
	"errors"
	"time"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Sweep removes what has expired, and what exceeds the limits.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(
		s.Replays.Expire(ctx), s.Profiles.Sweep(ctx), s.Ratings.Expire(ctx), s.Attempts.Sweep(ctx), s.Daily.Expire(ctx),
		s.Challenges.Sweep(ctx), s.Groups.Sweep(ctx), s.Dispatch.Sweep(ctx), s.trim(ctx),
	)
}

// trim enforces the limits on what results add.
func (s *Service) trim(ctx context.Context) error {
	return errors.Join(s.Replays.Trim(ctx), s.Profiles.Trim(ctx), s.Ratings.Trim(ctx))
}

// resaveTime outlasts the tries of any node to save a round that is saved already.
const resaveTime = time.Hour

// forgetResult lets the mark of a credited result go soon after its replay, so that the replays' quota bounds both.
func forgetResult(t *txn.Txn, id string) error {
	result, err := txn.Get[compete.Result](t, resultKey(id))
	if result != nil && result.Round == nil {
		t.Put(resultKey(id), result, resaveTime)
	}
	return err
}

// forgetDailies lets a player's daily results go with their profile, so that the profiles' quota bounds both.
func (s *Service) forgetDailies(t *txn.Txn, p *profiles.Profile) {
	if p.LastDaily != "" {
		s.Daily.Forget(t, p.ID)
	}
}

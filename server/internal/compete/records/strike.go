package records

import (
	"cmp"
	"context"
	"errors"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Strike takes results off the leaderboards, and says what the id named: a "round" (by its replay), a "match"
// or a "player". A match's rating changes are taken back, as they are with the round that ended it; a
// player loses all their ratings and times. Striking again changes nothing.
func (s *Service) Strike(ctx context.Context, id string) (string, error) {
	var missing error = protocol.Errorf(protocol.NotFound, "%.40q is not the id of a replay, a match or a player that is still kept", id)
	if !compete.WellFormed(id) {
		return "", missing
	}
	if err := s.ProcessOutbox(ctx); err != nil {
		return "", err
	}
	replay, series, err := s.Replays.Find(ctx, id)
	if err != nil {
		return "", err
	}
	if replay != nil {
		return "round", s.strikeRound(ctx, replay, series)
	}
	found, err := s.strikeMatch(ctx, id)
	if found || err != nil {
		return "match", err
	}
	if p, err := s.Profiles.Read(ctx, id); p == nil {
		return "", cmp.Or(err, missing)
	}
	return "player", errors.Join(s.strikePlayer(ctx, id), s.strikeInChallenges(ctx, id, ""))
}

func (s *Service) strikeRound(ctx context.Context, replay *protocol.Replay, series string) error {
	struck := func(round compete.Round) bool { return round.Replay == replay.ID }
	for _, player := range replay.Players {
		err := txn.Run(ctx, s.env.Table, func(t *txn.Txn) error {
			if replay.Daily != "" {
				if err := s.Daily.Strike(t, player.ID, replay.Daily); err != nil {
					return err
				}
			}
			return s.Profiles.Edit(t, player.ID, func(p *profiles.Profile) { p.StrikeRounds(struck) })
		})
		if err == nil && player.ID != "" {
			err = s.strikeInChallenges(ctx, player.ID, replay.ID)
		}
		if err != nil {
			return err
		}
	}
	_, err := s.strikeMatch(ctx, series)
	return err
}

func (s *Service) strikeMatch(ctx context.Context, id string) (found bool, err error) {
	err = txn.Run(ctx, s.env.Table, func(t *txn.Txn) error {
		series, err := s.Ratings.Strike(t, id)
		found = series != nil
		if !found {
			return err
		}
		for _, change := range series.Changes {
			if err := s.Profiles.Edit(t, change.Player, func(p *profiles.Profile) { p.TakeBack(id, series.Pool, change) }); err != nil {
				return err
			}
		}
		return nil
	})
	return found, err
}

func (s *Service) strikePlayer(ctx context.Context, player string) error {
	return txn.Run(ctx, s.env.Table, func(t *txn.Txn) error {
		if err := s.Daily.Strike(t, player, s.Daily.KeptDates()...); err != nil {
			return err
		}
		return s.Profiles.Edit(t, player, func(p *profiles.Profile) {
			p.StrikeMatches()
			p.StrikeRounds(func(compete.Round) bool { return true })
		})
	})
}

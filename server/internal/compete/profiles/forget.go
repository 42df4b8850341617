package profiles

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Erase replaces a player's profile by a mark, which outlasts any round that they are still in, and deletes their stars.
func (s *Service) Erase(t *txn.Txn, player string) error {
	p, err := get(t, player)
	if p != nil {
		p.unlist(t)
	}
	s.put(t, &Profile{ID: player, Erased: true, Expires: s.Expiry("", max(s.Limits().PlayerTTL, s.Limits().RoomTTL))})
	t.Delete(cardKey(player), starsKey(player))
	t.Remove(starsQuota.Index, starsKey(player))
	return err
}

// Readmit lets results count again for a player who was erased.
func (s *Service) Readmit(ctx context.Context, player string) error {
	return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		erased, err := ErasedAmong(t, player)
		if len(erased) > 0 {
			t.Delete(profileKey(player))
			t.Unlist(s.quota(), player)
		}
		return err
	})
}

// ErasedAmong picks out the players who are erased. The transaction fails if another of them is before it commits.
func ErasedAmong(t *txn.Txn, players ...string) (erased []string, err error) {
	if err := t.Watch(compete.Map(players, profileKey)...); err != nil {
		return nil, err
	}
	for _, player := range players {
		p, err := txn.Get[Profile](t, profileKey(player))
		if err != nil {
			return nil, err
		}
		if p != nil && p.Erased {
			erased = append(erased, player)
		}
	}
	return erased, nil
}

// Sweep removes what has expired, and lets ratings lapse.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(
		s.quota().Expire(ctx, s.Table, s.Now()),
		s.lapse(ctx),
		starsQuota.Expire(ctx, s.Table, s.Now()),
	)
}

// Trim evicts the profiles that exceed the limit.
func (s *Service) Trim(ctx context.Context) error {
	return s.quota().Trim(ctx, s.Table, s.Limits().MaxPlayers)
}

// Fill says how many profiles there are, of how many.
func (s *Service) Fill(ctx context.Context) (txn.Fill, error) {
	return s.quota().Fill(ctx, s.Table, s.Limits().MaxPlayers)
}

func (s *Service) evict(t *txn.Txn, player string) error {
	p, err := get(t, player)
	if p != nil {
		p.unlist(t)
		t.Delete(cardKey(p.ID))
		s.Evicted(t, p)
	}
	return err
}

package profiles

import (
	"cmp"
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// maxLevels leaves room for a later release's levels, whose stars this one keeps too.
	maxLevels = 1000
	maxStars  = 3
)

// Stars have a key apart from the profile, since someone who has finished no round can have them.
func starsKey(player string) string { return "stars:" + player }

var starsQuota = txn.Quota{What: "stars", Index: "records:stars"}

type storedStars struct {
	// Stars has a number for each level, from the first up to the last that was won.
	Stars []int `json:"stars"`
	At    int64 `json:"at"`
}

// Stars gives a player's stars for each level, from the first up to the last that they have won.
func (s *Service) Stars(ctx context.Context, player string) ([]int, error) {
	stored, err := txn.ReadOne[storedStars](ctx, s.Table, starsKey(player))
	if stored == nil {
		return []int{}, err
	}
	return stored.Stars, nil
}

// MergeStars keeps the better of the stored and the given stars for each level, and returns the outcome.
// Levels are played on the device, so the player's word is taken, and no leaderboard ranks by it.
func (s *Service) MergeStars(ctx context.Context, player string, won []int) (merged []int, err error) {
	if err := checkStars(won); err != nil {
		return nil, err
	}
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		merged = []int{}
		if err := t.Watch(profileKey(player), starsKey(player)); err != nil {
			return err
		}
		// A request that was under way while its player was deleted must store nothing.
		if erased, err := ErasedAmong(t, player); err != nil || len(erased) > 0 {
			return err
		}
		stored, err := txn.Get[storedStars](t, starsKey(player))
		if err != nil {
			return err
		}
		stored = cmp.Or(stored, &storedStars{})
		merged = bestOf(stored.Stars, won)
		// A visit renews the stars' lifetime, but not every visit need cost a write.
		ttl := s.Limits().PlayerTTL
		if len(merged) > 0 && (!slices.Equal(merged, stored.Stars) || s.Now()-stored.At > ttl.Milliseconds()/100) {
			t.PutListed(starsQuota, starsKey(player), storedStars{merged, s.Now()}, s.Now(), ttl)
			return t.ClaimKey(starsQuota, starsKey(player), txn.Claim{Limit: s.Limits().MaxPlayers, Address: t.Address(), Period: ttl})
		}
		return nil
	})
	return merged, err
}

func checkStars(won []int) error {
	if len(won) > maxLevels {
		return protocol.Errorf(protocol.BadRequest, "stars may list at most %d levels, not %d", maxLevels, len(won))
	}
	for i, stars := range won {
		if stars < 0 || stars > maxStars {
			return protocol.Errorf(protocol.BadRequest, "level %d can have from 0 to %d stars, not %d", i+1, maxStars, stars)
		}
	}
	return nil
}

func bestOf(a, b []int) []int {
	best := make([]int, max(len(a), len(b)))
	copy(best, a)
	for i, stars := range b {
		best[i] = max(best[i], stars)
	}
	for len(best) > 0 && best[len(best)-1] == 0 {
		best = best[:len(best)-1]
	}
	return best
}

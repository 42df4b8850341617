package profiles

import (
	"context"
	"strings"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// lapse moves the ratings that idleness has made provisional down their leaderboards.
func (s *Service) lapse(ctx context.Context) error {
	return s.Drain(ctx, ratings.LapsesIndex, s.Now(), func(due []store.Member) error {
		return compete.InParallel(due, func(member store.Member) error {
			player, _, _ := strings.Cut(member.Name, "/")
			return txn.Run(ctx, s.Table, func(t *txn.Txn) error {
				// Storing the profile lists the rating again if a match has come in between.
				t.Remove(member.Index, member.Name)
				return s.Edit(t, player, func(p *Profile) { p.Ratings.Lapse(s.Now()) })
			})
		})
	})
}

// LapseBeforeReading makes the places by rating those of this moment, and not of the last sweep. It reports no
// failure, since a store that takes no writes can still show its leaderboards as they were.
func (s *Service) LapseBeforeReading(ctx context.Context) { _ = s.lapse(ctx) }

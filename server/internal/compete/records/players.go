package records

import (
	"context"
	"errors"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/challenge"
	"github.com/lightsout/lightsout/server/internal/compete/daily"
	"github.com/lightsout/lightsout/server/internal/compete/groups"
	"github.com/lightsout/lightsout/server/internal/compete/profiles"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Export is everything that is kept about a player.
type Export struct {
	profiles.Page
	Attempts map[string]daily.Attempt `json:"daily_attempts"`
	// Replays and Standings are the ids of those that name the player, oldest first.
	Replays   []string          `json:"replays"`
	Standings []string          `json:"standings,omitempty"`
	Stars     []int             `json:"stars"`
	Games     challenge.Export  `json:"games"`
	Groups    []groups.Exported `json:"groups"`
}

// Export gathers what is kept about a player, which may be no more than the name in their token.
func (s *Service) Export(ctx context.Context, player, name string) (export Export, err error) {
	export.Page, err = s.Profiles.Page(ctx, player)
	if compete.IsRefusal(err) {
		export.Page = profiles.BlankPage(player, name)
	} else if err != nil {
		return Export{}, err
	}
	export.Stars, err = s.Profiles.Stars(ctx, player)
	if err != nil {
		return Export{}, err
	}
	export.Attempts, err = s.Daily.Export(ctx, player)
	if err != nil {
		return Export{}, err
	}
	export.Replays, export.Standings, err = s.Replays.Naming(ctx, player)
	if err != nil {
		return Export{}, err
	}
	export.Groups, err = s.Groups.Export(ctx, player)
	if err != nil {
		return Export{}, err
	}
	export.Games, err = s.Challenges.Export(ctx, player)
	return export, err
}

// Rename changes the name on a player's page, on the leaderboards and in their latest challenges. Replays keep the
// name of their day.
func (s *Service) Rename(ctx context.Context, player room.Guest) (hasPage bool, err error) {
	if err := s.Challenges.Rename(ctx, player); err != nil {
		return false, err
	}
	return s.Profiles.Rename(ctx, player.ID, player.Name)
}

// Erase deletes players' pages, ratings, attempts, stars and part in groups and challenges, and takes their names and ids out of
// every replay and all standings, those of rounds still to end included. After an error, call it again.
func (s *Service) Erase(ctx context.Context, players ...string) error {
	if len(players) == 0 {
		return nil
	}
	err := compete.InParallel(players, func(player string) error {
		if err := errors.Join(s.Groups.Erase(ctx, player), s.Challenges.Erase(ctx, player)); err != nil {
			return err
		}
		return txn.Run(ctx, s.env.Table, func(t *txn.Txn) error {
			s.Daily.Forget(t, player)
			return s.Profiles.Erase(t, player)
		})
	})
	if err != nil {
		return err
	}
	// A result that waits to be credited has names too.
	return errors.Join(
		s.ProcessOutbox(ctx), s.Replays.Erase(ctx, players...),
		compete.InParallel(players, func(player string) error { return s.Dispatch.Erase(ctx, player) }),
	)
}

// Bring gives a member what they did as a guest: their stars, their page and their places in groups. It may be repeated.
func (s *Service) Bring(ctx context.Context, guest string, member room.Guest) error {
	stars, err := s.Profiles.Stars(ctx, guest)
	if err != nil {
		return err
	}
	_, err = s.Profiles.MergeStars(ctx, member.ID, stars)
	return errors.Join(err, s.Profiles.Bring(ctx, guest, member), s.Groups.Bring(ctx, guest, member.ID))
}

// Readmit lets a player who was erased take part again.
func (s *Service) Readmit(ctx context.Context, player string) error {
	return errors.Join(s.Profiles.Readmit(ctx, player), s.Challenges.Readmit(ctx, player))
}

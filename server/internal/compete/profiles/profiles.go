// Package profiles keeps what is known of each player: their name, rounds, best times, streak, ratings and stars.
package profiles

import (
	"cmp"
	"context"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func profileKey(player string) string { return "profile:" + player }
func cardKey(player string) string    { return "card:" + player }

// Service is safe for concurrent use.
type Service struct {
	compete.Env
	// Evicted removes what else goes with a profile that has expired or is over the limit.
	Evicted func(*txn.Txn, *Profile)
}

func (s *Service) quota() txn.Quota {
	return txn.Quota{What: "players", Index: "records:players", Spare: "records:players:ordinary", Key: profileKey, Evict: s.evict}
}

// Load reads players' profiles by id, or begins them. The caller changes them and then calls Renew.
func (s *Service) Load(t *txn.Txn, players []protocol.Result) (map[string]*Profile, error) {
	if err := t.Watch(compete.Map(players, func(player protocol.Result) string { return profileKey(player.ID) })...); err != nil {
		return nil, err
	}
	loaded := make(map[string]*Profile, len(players))
	for _, player := range players {
		p, err := get(t, player.ID)
		if err != nil {
			return nil, err
		}
		// Only a new profile takes the seat's name, which may be older than the player's last rename.
		loaded[player.ID] = cmp.Or(p, &Profile{ID: player.ID, Name: player.Name, Since: s.Now()})
	}
	return loaded, nil
}

// Renew stores a profile for another lifetime, unless its player is erased. The address is charged for keeping one
// that has a rating or a streak.
func (s *Service) Renew(t *txn.Txn, p *Profile, address string) {
	if p.Erased {
		return
	}
	limits := s.Limits()
	if earned := len(p.Ratings) > 0 || p.Streak.Best > 0; earned && !p.Kept {
		p.Kept = t.Claim(s.quota(), txn.Claim{Limit: limits.MaxPlayers, Address: address, Period: limits.PlayerTTL}) == nil
	}
	p.Expires = s.Expiry(p.LastDaily, limits.PlayerTTL)
	s.put(t, p)
}

// Edit changes a player's profile, if they have one.
func (s *Service) Edit(t *txn.Txn, player string, change func(*Profile)) error {
	p, err := get(t, player)
	if p != nil && !p.Erased {
		change(p)
		s.put(t, p)
	}
	return err
}

func get(t *txn.Txn, player string) (*Profile, error) {
	p, err := txn.Get[Profile](t, profileKey(player))
	if p != nil {
		p.listed = p.members()
	}
	return p, err
}

func (s *Service) put(t *txn.Txn, p *Profile) {
	t.Put(profileKey(p.ID), p, 0)
	t.List(s.quota(), p.ID, p.Expires, !p.Kept)
	if !p.Erased {
		t.Put(cardKey(p.ID), Card{Name: p.Name, Ratings: p.Ratings, Fastest: p.Fastest}, 0)
	}
	p.unlist(t)
	for _, member := range p.members() {
		t.Add(member.Index, member.Name, member.Score)
	}
}

// Read gives nil for a player of whom nothing is kept.
func (s *Service) Read(ctx context.Context, player string) (p *Profile, err error) {
	if compete.WellFormed(player) {
		p, err = txn.ReadOne[Profile](ctx, s.Table, profileKey(player))
	}
	if p != nil && p.Erased {
		p = nil
	}
	return p, err
}

// Cards gives one for each player, or nil where nothing is kept.
func (s *Service) Cards(ctx context.Context, players ...string) ([]*Card, error) {
	return txn.Read[Card](ctx, s.Table, compete.Map(players, cardKey)...)
}

// Rating is a player's rating in a pool, which is a newcomer's if they have none.
func (s *Service) Rating(ctx context.Context, player, pool string) (ratings.Rating, error) {
	card, err := txn.ReadOne[Card](ctx, s.Table, cardKey(player))
	return cmp.Or(card, &Card{}).Ratings.Shown(pool, s.Now()), err
}

// Rename changes the name on a player's page and on the leaderboards.
func (s *Service) Rename(ctx context.Context, player, name string) (hasPage bool, err error) {
	err = txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		return s.Edit(t, player, func(p *Profile) {
			p.Name = name
			hasPage = true
		})
	})
	return hasPage, err
}

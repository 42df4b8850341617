package profiles

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/compete/ratings"
	"github.com/lightsout/lightsout/server/internal/store"
)

// Page is a player's public page. Its lists have the newest first.
type Page struct {
	ID      string           `json:"id"`
	Name    string           `json:"name"`
	Since   int64            `json:"since,omitempty"`
	Ratings map[string]Rated `json:"ratings"`
	Matches []ratings.Match  `json:"matches"`
	Recent  []compete.Round  `json:"recent"`
	Bests   []compete.Round  `json:"bests"`
	Streak  Streak           `json:"streak"`
}

// Rated is a rating with its place in the pool's leaderboard.
type Rated struct {
	ratings.Rating
	Place int `json:"place"`
}

// BlankPage is the page of a player who has finished no round.
func BlankPage(id, name string) Page {
	return Page{
		ID: id, Name: name, Ratings: map[string]Rated{}, Matches: []ratings.Match{}, Recent: []compete.Round{}, Bests: []compete.Round{},
	}
}

// Page gives a *protocol.Error not_found for a player of whom nothing is kept.
func (s *Service) Page(ctx context.Context, player string) (Page, error) {
	p, err := s.Read(ctx, player)
	if err != nil {
		return Page{}, err
	}
	if p == nil {
		return Page{}, protocol.Errorf(protocol.NotFound, "no such player has finished a round lately").Because("player")
	}
	page := BlankPage(p.ID, p.Name)
	page.Since = p.Since
	page.Streak = p.Streak.on(s.Now())
	page.Matches = append(page.Matches, p.Matches...)
	if len(p.Ratings) > 0 {
		s.LapseBeforeReading(ctx)
	}
	for pool := range p.Ratings {
		_, before, err := s.Table.Rank(ctx, compete.Leaderboard{Ranking: compete.ByRating, Name: pool}.Index(), player)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return Page{}, err
		}
		page.Ratings[pool] = Rated{Rating: p.Ratings.Shown(pool, s.Now()), Place: before + 1}
	}
	for _, round := range p.Recent {
		page.Recent = append(page.Recent, s.Shown(round, s.Limits().ResultTTL))
	}
	for _, round := range slices.AppendSeq(p.Bests, maps.Values(p.Fastest)) {
		page.Bests = newestFirst(page.Bests, s.Shown(round, s.Limits().PlayerTTL), math.MaxInt)
	}
	return page, s.nameOpponents(ctx, page.Recent)
}

func (s *Service) nameOpponents(ctx context.Context, rounds []compete.Round) error {
	var named []*compete.Opponent
	for i := range rounds {
		if opponent := &rounds[i].Opponent; opponent.ID != "" {
			named = append(named, opponent)
		}
	}
	cards, err := s.Cards(ctx, compete.Map(named, func(opponent *compete.Opponent) string { return opponent.ID })...)
	for i, card := range cards {
		if card == nil {
			named[i].ID = ""
		} else {
			named[i].Name = card.Name
		}
	}
	return err
}

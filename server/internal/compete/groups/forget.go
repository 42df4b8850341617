package groups

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// Exported is what one group keeps about a player. Someone who only waits learns nothing of the group.
type Exported struct {
	ID    string `json:"id"`
	Group string `json:"group,omitempty"`
	// Name is theirs in the group, or the one that they asked to be let in under.
	Name    string         `json:"name"`
	Leads   bool           `json:"leads,omitempty"`
	Waiting bool           `json:"waiting,omitempty"`
	Games   []ExportedGame `json:"games,omitempty"`
}

// ExportedGame is a member's result in one game.
type ExportedGame struct {
	Kind   Kind   `json:"kind"`
	Title  string `json:"title"`
	At     int64  `json:"at"`
	Points int    `json:"points"`
	Played int    `json:"played"`
}

// Export gathers a player's part in each of their groups.
func (s *Service) Export(ctx context.Context, player string) ([]Exported, error) {
	all, err := s.naming(ctx, player)
	parts := []Exported{}
	for _, g := range all {
		if i := g.placeInQueue(player); i >= 0 {
			parts = append(parts, Exported{ID: g.ID, Name: g.Waiting[i].Name, Waiting: true})
		}
		r := s.readingOf(g, player)
		if r.viewer == nil {
			continue
		}
		games, err := s.readResults(ctx, r, func(Game) bool { return true })
		if err != nil {
			return nil, err
		}
		part := Exported{ID: g.ID, Group: g.Name, Name: r.viewer.Name, Leads: r.viewer.Leads}
		for _, game := range games {
			if own := r.results[game.ID].of(r.viewer.Number); own != nil {
				part.Games = append(part.Games, ExportedGame{game.Kind, game.Title, game.At, own.Points, own.Rounds})
			}
		}
		parts = append(parts, part)
	}
	return parts, err
}

// Silence takes a banned player out of every queue. Their places stay, under the names that their leaders know.
func (s *Service) Silence(ctx context.Context, player string) error {
	return s.editEach(ctx, player, func(g *group) {
		g.Waiting = slices.DeleteFunc(g.Waiting, func(n newcomer) bool { return n.Player == player })
	})
}

// Erase takes a player out of every group, with their place, its name and its points. A group that loses its last leader
// ends, since nobody else may be given its names. After an error, call it again.
func (s *Service) Erase(ctx context.Context, player string) error {
	return s.editEach(ctx, player, func(g *group) {
		g.forget(player)
		g.Members = slices.DeleteFunc(g.Members, func(m *compete.Member) bool { return m.Player == player })
	})
}

// Bring gives a player the places that another has, except in the groups where they have one of their own.
func (s *Service) Bring(ctx context.Context, from, to string) error {
	return s.editEach(ctx, from, func(g *group) {
		if place := g.Members.Of(from); place != nil && g.Members.Of(to) == nil {
			g.seat(to, place)
		}
	})
}

func (s *Service) editEach(ctx context.Context, player string, change func(*group)) error {
	listed, err := s.First(ctx, namingIndex(player), 2*maxGroupsOfPlayer)
	if err != nil {
		return err
	}
	return compete.InParallel(listed, func(member store.Member) error {
		return s.turns.Run(ctx, s.Table, member.Name, func(t *txn.Txn) error {
			g, err := txn.Get[group](t, groupKey(member.Name))
			if g == nil {
				return err
			}
			named := g.players()
			change(g)
			if err := s.save(t, g, named, ""); err != nil {
				return err
			}
			if g.checkLed() != nil {
				g.remove(t)
			}
			return nil
		})
	})
}

package groups

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

// maxFormer is how many of a member's earlier players keep counting for them in games that are still open.
const maxFormer = 4

var (
	errFull = protocol.Errorf(protocol.NotAllowed, "a group has at most %d places", MaxMembers).
		Because("group_full", "max", MaxMembers)
	errNoMember   = protocol.Errorf(protocol.NotFound, "the group has no such member").Because("member")
	errNotWaiting = protocol.Errorf(protocol.NotFound, "that player is not waiting").Because("newcomer")
	errLastLeader = protocol.Errorf(protocol.NotAllowed, "a group needs a leader; name another first, or delete the group").
			Because("last_leader")
)

// addMember adds a free place.
func (g *group) addMember(name string) (*compete.Member, error) {
	if len(g.Members) >= MaxMembers {
		return nil, errFull
	}
	g.Numbered++
	m := &compete.Member{Number: g.Numbered}
	g.name(m, name)
	g.Members = append(g.Members, m)
	return m, nil
}

// name tells namesakes apart by a number, so that every screen and spreadsheet does.
func (g *group) name(m *compete.Member, name string) {
	m.Name = name
	isTaken := func(other *compete.Member) bool { return other != m && strings.EqualFold(other.Name, m.Name) }
	for n := 2; slices.ContainsFunc(g.Members, isTaken); n++ {
		m.Name = fmt.Sprintf("%s (%d)", name, n)
	}
}

// addRoster leaves out blank names, and those that the group has already. So a longer roster can be pasted again.
func (g *group) addRoster(names []string) error {
	unseen := slices.Clone(g.Members)
	for i, raw := range names {
		if strings.TrimSpace(raw) == "" {
			continue
		}
		name, err := text.FullName(raw)
		if err != nil {
			return protocol.Errorf(protocol.BadText, "roster, name %d: %v", i+1, err).Because("roster", "n", i+1)
		}
		if known := slices.IndexFunc(unseen, func(m *compete.Member) bool { return sameName(m.Name, name) }); known >= 0 {
			unseen = slices.Delete(unseen, known, known+1)
		} else if _, err := g.addMember(name); err != nil {
			return err
		}
	}
	return nil
}

// AddRoster adds a free place for each name that is new.
func (s *Service) AddRoster(ctx context.Context, id, leader string, names []string) error {
	return s.lead(ctx, id, leader, func(_ *txn.Txn, g *group) error { return g.addRoster(names) })
}

func (g *group) placeInQueue(player string) int {
	return slices.IndexFunc(g.Waiting, func(n newcomer) bool { return n.Player == player })
}

// Ask has a player wait to be let in under a name. The answer never depends on the names in the group.
func (s *Service) Ask(ctx context.Context, id, player, name string) error {
	name, err := text.FullName(name)
	if err != nil {
		return err
	}
	return s.edit(ctx, id, player, func(_ *txn.Txn, g *group) error {
		switch waiting := g.placeInQueue(player); {
		case g.Members.Of(player) != nil:
			return nil
		case waiting >= 0:
			g.Waiting[waiting].Name = name
			return nil
		case len(g.Waiting) >= maxWaiting:
			return protocol.Errorf(protocol.NotAllowed, "too many are waiting for this group; ask its leader").Because("queue_full")
		}
		g.Waiting = append(g.Waiting, newcomer{Player: player, Name: name, At: s.Now()})
		return s.checkGroupsOf(ctx, player)
	})
}

// Admission says whom a leader lets in.
type Admission struct {
	// Player is empty for all who wait.
	Player string `json:"player"`
	// Member is the place that they get, even if another player has it, or 0 for a new one. If it is nil, they get the
	// free place that matches their name.
	Member *int `json:"member"`
}

// Admit lets newcomers in. Someone who is in already is no error, since another leader may have been quicker.
func (s *Service) Admit(ctx context.Context, id, leader string, admission Admission) error {
	if admission.Member != nil && admission.Player == "" {
		return protocol.Errorf(protocol.BadRequest, "member needs a player")
	}
	return s.editAndExpel(ctx, id, leader, func(g *group) error {
		if err := g.checkLeader(leader); err != nil || g.Members.Of(admission.Player) != nil {
			return err
		}
		if admission.Player != "" && g.placeInQueue(admission.Player) < 0 {
			return errNotWaiting
		}
		matches := g.matches()
		for _, n := range slices.Clone(g.Waiting) {
			if admission.Player != "" && admission.Player != n.Player {
				continue
			}
			place, err := g.placeFor(n, matches[n.Player], admission.Member)
			if err != nil {
				return err
			}
			g.seat(n.Player, place)
		}
		return nil
	})
}

func (g *group) placeFor(n newcomer, match *compete.Member, chosen *int) (*compete.Member, error) {
	switch {
	case chosen != nil && *chosen != 0 && g.Members.Numbered(*chosen) == nil:
		return nil, errNoMember
	case chosen != nil && *chosen != 0:
		return g.Members.Numbered(*chosen), nil
	case chosen == nil && match != nil && match.Player == "":
		return match, nil
	}
	return g.addMember(n.Name)
}

// seat gives a place to a player who waits. Whoever had it loses it.
func (g *group) seat(player string, place *compete.Member) {
	g.forget(player)
	if place.Player != "" {
		place.Former = slices.Insert(place.Former[:min(len(place.Former), maxFormer-1)], 0, place.Player)
	}
	place.Player = player
}

// forget drops a player from the queue, and from the places that they once had.
func (g *group) forget(player string) {
	g.Waiting = slices.DeleteFunc(g.Waiting, func(n newcomer) bool { return n.Player == player })
	for _, m := range g.Members {
		m.Former = slices.DeleteFunc(m.Former, func(former string) bool { return former == player })
	}
}

// TurnAway takes a newcomer out of the queue, or all of them. They can ask again. A newcomer can also withdraw.
func (s *Service) TurnAway(ctx context.Context, id, sender, player string) error {
	return s.edit(ctx, id, sender, func(_ *txn.Txn, g *group) error {
		g.Waiting = slices.DeleteFunc(g.Waiting, func(n newcomer) bool { return player == "" || n.Player == player })
		if sender == player {
			return nil
		}
		return g.checkLeader(sender)
	})
}

// Change is what a leader alters about a member. What is nil stays.
type Change struct {
	Name  *string `json:"name"`
	Leads *bool   `json:"leads"`
}

// ChangeMember renames a member, or says whether they lead.
func (s *Service) ChangeMember(ctx context.Context, id, leader string, number int, change Change) error {
	return s.lead(ctx, id, leader, func(_ *txn.Txn, g *group) error {
		m := g.Members.Numbered(number)
		if m == nil {
			return errNoMember
		}
		if change.Name != nil {
			name, err := text.FullName(*change.Name)
			if err != nil {
				return err
			}
			g.name(m, name)
		}
		if change.Leads != nil && *change.Leads && m.Player == "" {
			// Whoever typed that name next would lead.
			return protocol.Errorf(protocol.NotAllowed, "only someone who has joined can lead").Because("not_joined")
		}
		if change.Leads != nil {
			m.Leads = *change.Leads
		}
		return g.checkLed()
	})
}

func (g *group) checkLed() error {
	if !slices.ContainsFunc(g.Members, func(m *compete.Member) bool { return m.Leads }) {
		return errLastLeader
	}
	return nil
}

// RemoveMember takes a place out of the group, with its name and its points. A member can remove their own.
func (s *Service) RemoveMember(ctx context.Context, id, sender string, number int) error {
	return s.editAndExpel(ctx, id, sender, func(g *group) error {
		if own := g.Members.Of(sender); own == nil || own.Number != number {
			if err := g.checkLeader(sender); err != nil {
				return err
			}
		}
		g.Members = slices.DeleteFunc(g.Members, func(m *compete.Member) bool { return m.Number == number })
		return g.checkLed()
	})
}

// recentRooms is how many of a group's latest games are looked at for someone who has left. A socket in an older room
// stays until it closes by itself.
const recentRooms = 16

// editAndExpel makes a change, and then sends those who are members no longer away from the group's rooms.
func (s *Service) editAndExpel(ctx context.Context, id, sender string, change func(*group) error) error {
	var gone []string
	var games []Game
	err := s.edit(ctx, id, sender, func(_ *txn.Txn, g *group) error {
		gone = compete.Map(g.Members, func(m *compete.Member) string { return m.Player })
		err := change(g)
		gone = slices.DeleteFunc(gone, func(player string) bool { return player == "" || g.Members.Of(player) != nil })
		games = slices.DeleteFunc(slices.Clone(g.Games), func(game Game) bool { return game.Room == "" })
		return err
	})
	recent := games[max(0, len(games)-recentRooms):]
	for _, player := range gone {
		if err == nil {
			err = compete.InParallel(recent, func(game Game) error { return s.Expel(ctx, game.Room, player) })
		}
	}
	return err
}

// Package groups keeps a class, a club or a few friends together from one game to the next: who belongs, and a table.
//
// A group is one value, with its members and the headings of its games. Each game's results are a value of their own, so
// that they never contend with the group. They name members by number, so a name is stored once and leaves with its member.
package groups

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/play"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/text"
)

// These bound a group.
const (
	// MaxMembers counts the free places on the roster too.
	MaxMembers = 200
	maxWaiting = 200
	// maxGroupsOfPlayer counts those that they wait for too.
	maxGroupsOfPlayer = 50
	// lifetime runs from the group's last game.
	lifetime        = 366 * compete.Day
	waitingLifetime = 30 * compete.Day
)

// Service is safe for concurrent use, on any number of nodes. Its refusals are *protocol.Error.
type Service struct {
	compete.Env
	// Expel sends a player away from one of a group's rooms. It is set before the first request.
	Expel func(ctx context.Context, roomID, player string) error

	turns *txn.Turns
}

// New makes a service.
func New(env compete.Env) *Service { return &Service{Env: env, turns: txn.NewTurns()} }

var (
	errMissing   = protocol.Errorf(protocol.NotFound, "there is no such group; it may have expired").Because("group")
	errNotLeader = protocol.Errorf(protocol.Forbidden, "only a group's leaders can do that").Because("not_leader")
)

// errNotMember says which group, so that a page can offer to ask.
func errNotMember(id string) error {
	return protocol.Errorf(protocol.Forbidden, "this is for the members of a group").Because("not_member", "group", id)
}

func errWaiting(id string) error {
	return protocol.Errorf(protocol.Forbidden, "the group's leader has yet to let you in").Because("not_admitted", "group", id)
}

// Create makes a group with its founder as leader, and a free place for each name on the roster. It gives the id.
func (s *Service) Create(ctx context.Context, founder room.Guest, name string, roster []string) (string, error) {
	name, err := text.Title(name)
	if err != nil {
		return "", err
	}
	id := play.NewRoomID()
	return id, txn.Run(ctx, s.Table, func(t *txn.Txn) error {
		g := &group{ID: id, Name: name, Term: 1, Expires: s.Expiry("", lifetime)}
		if err := g.addRoster(roster); err != nil {
			return err
		}
		if err := s.checkGroupsOf(ctx, founder.ID); err != nil {
			return err
		}
		// Among friends, the founder is on their own roster.
		leader := g.exactMatch(founder.Name)
		if leader == nil {
			if leader, err = g.addMember(founder.Name); err != nil {
				return err
			}
			leader.Founded = true
		}
		leader.Player, leader.Leads = founder.ID, true
		return s.save(t, g, nil, founder.ID)
	})
}

// Rename changes a group's name.
func (s *Service) Rename(ctx context.Context, id, leader, name string) error {
	name, err := text.Title(name)
	if err != nil {
		return err
	}
	return s.lead(ctx, id, leader, func(_ *txn.Txn, g *group) error {
		g.Name = name
		return nil
	})
}

// Delete ends a group. Nobody can then see its rooms, replays, standings or challenges, which expire as any others do.
func (s *Service) Delete(ctx context.Context, id, leader string) error {
	return s.turns.Run(ctx, s.Table, id, func(t *txn.Txn) error {
		g, err := load(t, id)
		if err == nil {
			err = g.checkLeader(leader)
		}
		if err == nil {
			g.remove(t)
		}
		return err
	})
}

// Members gives a group's members to one of them. Anyone else is refused, and so is everyone once the group is gone.
func (s *Service) Members(ctx context.Context, id, player string) (compete.Members, error) {
	g, err := s.read(ctx, id)
	if compete.IsRefusal(err) || err == nil && g.Members.Of(player) == nil {
		return nil, errNotMember(id)
	} else if err != nil {
		return nil, err
	}
	return g.Members, nil
}

// Check is Members for a caller who needs only the refusal. It lets anyone pass if the id is empty.
func (s *Service) Check(ctx context.Context, id, player string) (err error) {
	if id != "" {
		_, err = s.Members(ctx, id, player)
	}
	return err
}

// NameOf gives a member's name. It is empty for anyone else.
func (s *Service) NameOf(ctx context.Context, id, player string) (string, error) {
	members, err := s.Members(ctx, id, player)
	if compete.IsRefusal(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return members.Of(player).Name, nil
}

// Code gives six digits that lead to the group. It draws new ones, which last for a time, once the last are half spent.
func (s *Service) Code(ctx context.Context, id, leader string, lasts time.Duration, draw func() (string, error)) (string, error) {
	g, err := s.readAsLeader(ctx, id, leader)
	if err != nil {
		return "", err
	}
	if s.Now() < g.CodeUntil {
		return g.Code, nil
	}
	code, err := draw()
	if err != nil {
		return "", err
	}
	return code, s.lead(ctx, id, leader, func(_ *txn.Txn, g *group) error {
		g.Code, g.CodeUntil = code, s.Expiry("", lasts/2)
		return nil
	})
}

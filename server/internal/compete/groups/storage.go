package groups

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func groupKey(id string) string         { return "group:" + id }
func resultsKey(id, game string) string { return "group-results:" + id + ":" + game }
func listsKey(id string) string         { return "group-lists:" + id }

// namingIndex lists the groups that hold a player's id, so that their own list, an export and a deletion reach them all.
func namingIndex(player string) string { return "groups-of:" + player }

type group struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Expires int64  `json:"expires"`
	// Usage allows for the results of all its games, so that no result is ever refused.
	txn.Usage
	ListBytes int `json:"list_bytes,omitempty"`

	Members  compete.Members `json:"members"`
	Numbered int             `json:"numbered"`
	Waiting  []newcomer      `json:"waiting,omitempty"`

	// Term is the open one, from 1. Games have the oldest first.
	Term  int    `json:"term"`
	Games []Game `json:"games,omitempty"`

	Code      string `json:"code,omitempty"`
	CodeUntil int64  `json:"code_until,omitempty"`
}

// A newcomer has asked to be let in.
type newcomer struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	At     int64  `json:"at"`
}

// All groups are kept. None is spare.
func quota() txn.Quota {
	return txn.Quota{What: "groups", Index: "groups", InBytes: true, Key: groupKey, Evict: func(t *txn.Txn, id string) error {
		g, err := txn.Get[group](t, groupKey(id))
		if g != nil {
			g.remove(t)
		}
		return err
	}}
}

// Sweep removes the groups that have expired.
func (s *Service) Sweep(ctx context.Context) error { return quota().Expire(ctx, s.Table, s.Now()) }

func (s *Service) read(ctx context.Context, id string) (*group, error) {
	if !compete.WellFormed(id) {
		return nil, errMissing
	}
	g, err := found(txn.ReadOne[group](ctx, s.Table, groupKey(id)))
	if err == nil {
		s.dropStale(g)
	}
	return g, err
}

func (s *Service) readAsLeader(ctx context.Context, id, player string) (*group, error) {
	g, err := s.read(ctx, id)
	if err != nil {
		return nil, err
	}
	return g, g.checkLeader(player)
}

func load(t *txn.Txn, id string) (*group, error) {
	if !compete.WellFormed(id) {
		return nil, errMissing
	}
	return found(txn.Get[group](t, groupKey(id)))
}

func found(g *group, err error) (*group, error) {
	if g == nil {
		return nil, cmp.Or[error](err, errMissing)
	}
	return g, err
}

func (s *Service) dropStale(g *group) {
	g.Waiting = slices.DeleteFunc(g.Waiting, func(n newcomer) bool { return s.Now()-n.At > waitingLifetime.Milliseconds() })
}

func (g *group) checkMember(player string) error {
	switch {
	case g.Members.Of(player) != nil:
		return nil
	case g.placeInQueue(player) >= 0:
		return errWaiting(g.ID)
	}
	return errNotMember(g.ID)
}

func (g *group) checkLeader(player string) error {
	if err := g.checkMember(player); err != nil || g.Members.Of(player).Leads {
		return err
	}
	return errNotLeader
}

// edit changes a group. What it grows by is charged to the player.
func (s *Service) edit(ctx context.Context, id, player string, change func(*txn.Txn, *group) error) error {
	return s.turns.Run(ctx, s.Table, id, func(t *txn.Txn) error {
		g, err := load(t, id)
		if err != nil {
			return err
		}
		named := g.players()
		s.dropStale(g)
		if err := change(t, g); err != nil {
			return err
		}
		return s.save(t, g, named, player)
	})
}

// lead is edit for a leader alone.
func (s *Service) lead(ctx context.Context, id, player string, change func(*txn.Txn, *group) error) error {
	return s.edit(ctx, id, player, func(t *txn.Txn, g *group) error {
		if err := g.checkLeader(player); err != nil {
			return err
		}
		return change(t, g)
	})
}

// players gives every id that the group holds.
func (g *group) players() (players []string) {
	for _, m := range g.Members {
		if m.Player != "" {
			players = append(players, m.Player)
		}
		players = append(players, m.Former...)
	}
	for _, n := range g.Waiting {
		players = append(players, n.Player)
	}
	return players
}

// size is generous and in whole blocks, so that most changes need no more room.
func (g *group) size() int {
	const block, perGame, perResult, perPlayer = 2048, 256, 56, 96
	bytes := txn.Size(g) + g.ListBytes + perPlayer*len(g.players()) + len(g.Games)*(perGame+perResult*len(g.Members))
	return (bytes/block + 1) * block
}

// save takes the players whom the group named when it was loaded. A group has an eighth of what replays have to grow in.
func (s *Service) save(t *txn.Txn, g *group, named []string, payer string) error {
	if growth := g.size() - g.Bytes; growth > 0 && payer != "" {
		limit := min(s.Limits().MaxReplayMiB, math.MaxInt>>20) << 20 / 8
		claim := txn.Claim{Limit: limit, Bytes: growth, Player: payer, Address: t.Address(), Period: lifetime}
		if refusal := t.Claim(quota(), claim); refusal != nil {
			return refusal
		}
	}
	t.Refund(quota(), g.Usage)
	g.Bytes = g.size()
	t.Charge(quota(), g.Usage)
	t.Put(groupKey(g.ID), g, 0)
	t.List(quota(), g.ID, g.Expires, false)

	players := g.players()
	for _, player := range named {
		if !slices.Contains(players, player) {
			t.Remove(namingIndex(player), g.ID)
		}
	}
	for _, player := range players {
		if !slices.Contains(named, player) {
			t.Add(namingIndex(player), g.ID, s.Now())
		}
	}
	return nil
}

func (g *group) remove(t *txn.Txn) {
	t.Delete(groupKey(g.ID), listsKey(g.ID))
	t.Unlist(quota(), g.ID)
	t.Refund(quota(), g.Usage)
	for _, game := range g.Games {
		t.Delete(resultsKey(g.ID, game.ID))
	}
	for _, player := range g.players() {
		t.Remove(namingIndex(player), g.ID)
	}
}

func (s *Service) checkGroupsOf(ctx context.Context, player string) error {
	count, err := s.Table.Count(ctx, namingIndex(player), store.MinScore, store.MaxScore)
	if count >= maxGroupsOfPlayer {
		return protocol.Errorf(protocol.NotAllowed, "a player can be in at most %d groups; leave one first", maxGroupsOfPlayer).
			Because("too_many_groups", "max", maxGroupsOfPlayer)
	}
	return err
}

// naming reads the groups that hold a player's id.
func (s *Service) naming(ctx context.Context, player string) ([]*group, error) {
	// Requests at the same moment can each pass the limit.
	listed, err := s.First(ctx, namingIndex(player), 2*maxGroupsOfPlayer)
	if err != nil {
		return nil, err
	}
	keys := compete.Map(listed, func(member store.Member) string { return groupKey(member.Name) })
	groups, err := txn.Read[group](ctx, s.Table, keys...)
	return slices.DeleteFunc(groups, func(g *group) bool { return g == nil }), err
}

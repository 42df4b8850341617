package replays

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// maxExported bounds each list of ids in an export.
	maxExported = 50_000
	// eraseBatch is how many replays or standings one transaction rewrites. It is small, since they can be large.
	eraseBatch = 16
)

// Naming gives the ids of the replays and of the standings that name a player, oldest first.
func (s *Service) Naming(ctx context.Context, player string) (replays, standings []string, err error) {
	played, err := s.First(ctx, playedIndex(player), maxExported)
	if err != nil {
		return nil, nil, err
	}
	placed, err := s.First(ctx, placedIndex(player), maxExported)
	name := func(member store.Member) string { return member.Name }
	return compete.Map(played, name), compete.Map(placed, name), err
}

// Erase takes a player's name and id out of every stored replay and all standings. After an error, call it again.
func (s *Service) Erase(ctx context.Context, player string) error {
	if err := s.leaveAll(ctx, playedIndex(player), player, s.leaveReplay); err != nil {
		return err
	}
	return s.leaveAll(ctx, placedIndex(player), player, leaveStandings)
}

func (s *Service) leaveAll(ctx context.Context, index, player string, leave func(t *txn.Txn, id string, players ...string) error) error {
	leaveSome := func(t *txn.Txn, members []store.Member) error {
		for _, member := range members {
			if err := leave(t, member.Name, player); err != nil {
				return err
			}
			t.Remove(index, member.Name)
		}
		return nil
	}
	return s.Drain(ctx, index, store.MaxScore, func(members []store.Member) error {
		for some := range slices.Chunk(members, eraseBatch) {
			if err := txn.Run(ctx, s.Table, func(t *txn.Txn) error { return leaveSome(t, some) }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) leaveReplay(t *txn.Txn, id string, players ...string) error {
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored != nil {
		stored.anonymise(players...)
		s.put(t, stored)
	}
	return err
}

func (r *storedReplay) anonymise(players ...string) {
	for i := range r.Replay.Players {
		if p := &r.Replay.Players[i]; slices.Contains(players, p.ID) {
			p.ID, p.Name = "", room.DeletedName
		}
	}
}

func leaveStandings(t *txn.Txn, id string, players ...string) error {
	stored, err := txn.Get[storedStandings](t, standingsKey(id))
	if stored == nil {
		return err
	}
	changed := false
	for i := range stored.Standings.Rows {
		if row := &stored.Standings.Rows[i]; slices.Contains(players, row.ID) {
			row.ID, row.Name = "", room.DeletedName
			changed = true
		}
	}
	if changed {
		t.Put(standingsKey(id), stored, 0)
	}
	return nil
}

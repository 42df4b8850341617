package replays

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// maxExported bounds each list of ids in an export.
	maxExported = 50_000
	// eraseBatch is how many replays one transaction rewrites. It is small, since they can be large.
	eraseBatch = 8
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

// Erase takes players' names and ids out of every stored replay and all standings. After an error, call it again.
func (s *Service) Erase(ctx context.Context, players ...string) error {
	for {
		// One at a time, since standings can take megabytes.
		standings, err := s.naming(ctx, placedIndex, players)
		for id, named := range standings {
			err = cmp.Or(err, txn.Run(ctx, s.Table, func(t *txn.Txn) error { return leaveStandings(t, id, named...) }))
		}
		if err != nil {
			return err
		}
		replays, err := s.naming(ctx, playedIndex, players)
		if err != nil || len(standings)+len(replays) == 0 {
			return err
		}
		err = compete.InParallel(slices.Collect(slices.Chunk(slices.Sorted(maps.Keys(replays)), eraseBatch)), func(ids []string) error {
			return txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.leaveReplays(t, ids, replays) })
		})
		if err != nil {
			return err
		}
	}
}

// naming gives the first ids in each player's list, with those of the players who have that id.
func (s *Service) naming(ctx context.Context, index func(player string) string, players []string) (map[string][]string, error) {
	named := map[string][]string{}
	var mu sync.Mutex
	err := compete.InParallel(players, func(player string) error {
		members, err := s.First(ctx, index(player), compete.Batch)
		mu.Lock()
		defer mu.Unlock()
		for _, member := range members {
			named[member.Name] = append(named[member.Name], player)
		}
		return err
	})
	return named, err
}

func (s *Service) leaveReplays(t *txn.Txn, ids []string, named map[string][]string) error {
	if err := t.Watch(compete.Map(ids, replayKey)...); err != nil {
		return err
	}
	for _, id := range ids {
		stored, err := txn.Get[storedReplay](t, replayKey(id))
		t.Fail(err)
		if stored != nil {
			stored.anonymise(named[id]...)
			s.put(t, stored)
		}
		for _, player := range named[id] {
			t.Remove(playedIndex(player), id)
		}
	}
	return nil
}

func (r *storedReplay) anonymise(players ...string) {
	for i := range r.Replay.Players {
		if p := &r.Replay.Players[i]; slices.Contains(players, p.ID) {
			p.ID, p.Name = "", room.DeletedName
		}
	}
}

func leaveStandings(t *txn.Txn, id string, players ...string) error {
	for _, player := range players {
		t.Remove(placedIndex(player), id)
	}
	stored, err := txn.Get[storedStandings](t, standingsKey(id))
	if stored == nil {
		return err
	}
	changed := slices.Contains(players, stored.TitleBy)
	if changed {
		stored.Standings.Title, stored.TitleBy = "", ""
	}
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

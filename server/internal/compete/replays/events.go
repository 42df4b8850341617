package replays

import (
	"context"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// eventBatch is how many replays or players one transaction takes.
const eventBatch = 32

// SaveEvent stores an event's new replays and then its standings. Any node may call it any number of times, and
// must call it again after an error. An event counts toward no profile and no leaderboard.
func (s *Service) SaveEvent(ctx context.Context, record *room.EventRecord) error {
	if err := inBatches(ctx, s.Table, slices.Collect(record.Replays()), s.addEventReplays); err != nil {
		return err
	}
	if err := s.renameInReplays(ctx, record); err != nil {
		return err
	}
	err := txn.Run(ctx, s.Table, func(t *txn.Txn) error { return s.putStandings(t, record) })
	if err != nil {
		return err
	}
	if err := s.listPlayers(ctx, public(record.Standings)); err != nil {
		return err
	}
	return s.Trim(ctx)
}

func inBatches[T any](ctx context.Context, table store.Table, items []T, body func(*txn.Txn, []T) error) error {
	return compete.InParallel(slices.Collect(slices.Chunk(items, eventBatch)), func(some []T) error {
		return txn.Run(ctx, table, func(t *txn.Txn) error { return body(t, some) })
	})
}

// addEventReplays stores those that are new. Each has one racer.
func (s *Service) addEventReplays(t *txn.Txn, replays []protocol.Replay) error {
	if err := t.Watch(compete.Map(replays, func(replay protocol.Replay) string { return replayKey(replay.ID) })...); err != nil {
		return err
	}
	erased, err := s.ErasedAmong(t, compete.Map(replays, func(replay protocol.Replay) string { return replay.Players[0].ID })...)
	if err != nil {
		return err
	}
	for _, replay := range replays {
		known, err := txn.Get[struct{}](t, replayKey(replay.ID))
		if err != nil {
			return err
		}
		if known != nil {
			continue
		}
		stored := s.newReplay(replay)
		stored.anonymise(erased...)
		t.Charge(s.quota(), stored.Usage)
		s.put(t, stored)
		s.Added(t, room.Record{Replay: replay})
		if player := stored.Replay.Players[0].ID; player != "" {
			t.Add(playedIndex(player), replay.ID, s.Now())
		}
	}
	return nil
}

type renaming struct{ replay, name string }

// renameInReplays gives the replays that are stored already the names that their racers have now.
func (s *Service) renameInReplays(ctx context.Context, record *room.EventRecord) error {
	old, err := txn.ReadOne[storedStandings](ctx, s.Table, standingsKey(record.Standings.ID))
	if err != nil || old != nil && old.Revision >= record.Revision {
		return err
	}
	// A replay has the name of its round's end, so a racer who is not stored yet may have been renamed too.
	names := map[int]string{}
	if old != nil {
		for _, row := range old.Standings.Rows {
			names[row.Racer] = row.Name
		}
	}
	var due []renaming
	for _, row := range record.Standings.Rows {
		for _, round := range row.Rounds {
			if names[row.Racer] != row.Name && round.Replay != "" {
				due = append(due, renaming{round.Replay, row.Name})
			}
		}
	}
	return inBatches(ctx, s.Table, due, s.rename)
}

func (s *Service) rename(t *txn.Txn, due []renaming) error {
	if err := t.Watch(compete.Map(due, func(change renaming) string { return replayKey(change.replay) })...); err != nil {
		return err
	}
	for _, change := range due {
		stored, err := txn.Get[storedReplay](t, replayKey(change.replay))
		if err != nil {
			return err
		}
		if stored != nil && stored.Replay.Players[0].ID != "" && stored.Replay.Players[0].Name != change.name {
			stored.Replay.Players[0].Name = change.name
			s.put(t, stored)
		}
	}
	return nil
}

// listPlayers adds stored standings to the list of each player whom they name, and takes erased players out of them.
// It comes after the standings are stored. So a player who is erased meanwhile is either found here, or finds the
// standings in their own list.
func (s *Service) listPlayers(ctx context.Context, standings protocol.Scoreboard) error {
	players := compete.Map(standings.Rows, func(row protocol.Standing) string { return row.ID })
	players = slices.DeleteFunc(players, func(id string) bool { return id == "" })
	return inBatches(ctx, s.Table, players, func(t *txn.Txn, players []string) error {
		erased, err := s.ErasedAmong(t, players...)
		if err != nil {
			return err
		}
		for _, player := range players {
			if !slices.Contains(erased, player) {
				t.Add(placedIndex(player), standings.ID, s.Now())
			}
		}
		if len(erased) == 0 {
			return nil
		}
		return leaveStandings(t, standings.ID, erased...)
	})
}

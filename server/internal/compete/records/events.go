package records

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// An event's standings are kept as a storedReplay with no round in it. So they expire, make way, and lose a deleted
// player's name exactly as replays do. An event counts toward no profile and no table.

// eventBatch is how many replays or players one transaction takes.
const eventBatch = 32

// isStandingsID goes by the form that the room gives them, which no replay's id has.
func isStandingsID(id string) bool { return len(id) == 17 && id[0] == 's' }

// Standings loads an event's, or gives a *protocol.Error.
func (s *Service) Standings(ctx context.Context, id string) (protocol.Scoreboard, error) {
	missing := notFound("there are no such standings; they may have expired").Because("standings")
	if !wellFormed(id) || !isStandingsID(id) {
		return protocol.Scoreboard{}, missing
	}
	stored, err := txn.ReadOne[storedReplay](ctx, s.table, replayKey(id))
	switch {
	case err != nil:
		return protocol.Scoreboard{}, err
	case stored == nil || stored.Standings == nil:
		return protocol.Scoreboard{}, missing
	}
	return *stored.Standings, nil
}

// SaveEvent stores an event's new replays and then its standings. Any node may call it any number of times, and
// must call it again after an error.
func (s *Service) SaveEvent(ctx context.Context, record *room.EventRecord) error {
	replays := slices.Collect(record.Replays())
	if err := inBatches(ctx, s, replays, s.addReplays); err != nil {
		return err
	}
	if err := s.renameInReplays(ctx, record); err != nil {
		return err
	}
	if err := txn.Run(ctx, s.table, func(t *txn.Txn) error { return s.putStandings(t, record) }); err != nil {
		return err
	}
	// Players are listed only once the standings name them. So one who is deleted meanwhile is either found here,
	// or finds the standings in their own list.
	erased, err := s.listPlayers(ctx, record.Standings)
	if err == nil && len(erased) > 0 {
		err = txn.Run(ctx, s.table, func(t *txn.Txn) error {
			stored, err := txn.Get[storedReplay](t, replayKey(record.Standings.ID))
			if stored != nil {
				stored.anonymise(erased...)
				stored.save(t)
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	return s.trim(ctx)
}

func inBatches[T any](ctx context.Context, s *Service, items []T, body func(*txn.Txn, []T) error) error {
	var group errgroup.Group
	group.SetLimit(workers)
	for some := range slices.Chunk(items, eventBatch) {
		group.Go(func() error { return txn.Run(ctx, s.table, func(t *txn.Txn) error { return body(t, some) }) })
	}
	return group.Wait()
}

func isErased(t *txn.Txn, player string) (bool, error) {
	p, err := loadProfile(t, player)
	return p != nil && p.Erased, err
}

func (s *Service) addReplays(t *txn.Txn, replays []protocol.Replay) error {
	var keys []string
	for _, replay := range replays {
		keys = append(keys, replayKey(replay.ID), profileKey(replay.Players[0].ID))
	}
	if err := t.Watch(keys...); err != nil {
		return err
	}
	for _, replay := range replays {
		player := replay.Players[0].ID
		known, err := txn.Get[struct{}](t, replayKey(replay.ID))
		if err != nil {
			return err
		}
		erased, err := isErased(t, player)
		if err != nil {
			return err
		}
		if known != nil {
			continue
		}
		replay.Players = slices.Clone(replay.Players)
		stored := storedReplay{Replay: replay, Weight: weightOf(&replay), Expires: s.expiry("", s.limits().ResultTTL)}
		if erased {
			stored.anonymise(player)
		} else {
			t.Add(playedIndex(player), replay.ID, s.now())
		}
		stored.save(t)
	}
	return nil
}

func (s *Service) putStandings(t *txn.Txn, record *room.EventRecord) error {
	const overhead, perRow, perRound = 4096, 400, 110
	id := record.Standings.ID
	old, err := txn.Get[storedReplay](t, replayKey(id))
	if err != nil || old != nil && old.Revision > record.Revision {
		return err
	}
	standings, bytes := public(record.Standings), overhead
	for _, row := range standings.Rows {
		bytes += perRow + perRound*len(row.Rounds)
	}
	if old != nil {
		replayIndex.remove(t, id, old.Weight)
		carryOver(t, old.Standings, &standings)
	}
	(&storedReplay{
		Replay: protocol.Replay{ID: id, Mode: protocol.Event}, Standings: &standings, Revision: record.Revision,
		Weight: 1 + bytes/replayUnit, Expires: s.expiry("", s.limits().ResultTTL),
	}).save(t)
	return nil
}

// public copies standings without what is for the host alone, and without those who have yet to race.
func public(standings protocol.Scoreboard) protocol.Scoreboard {
	rows := []protocol.Standing{}
	for _, row := range standings.Rows {
		if slices.ContainsFunc(row.Rounds, func(round protocol.RoundScore) bool { return !round.Absent }) {
			row.Rounds = slices.Clone(row.Rounds)
			for i := range row.Rounds {
				row.Rounds[i].TooFast = false
			}
			rows = append(rows, row)
		}
	}
	standings.Rows = rows
	return standings
}

// carryOver keeps deleted players nameless, and unlists those whom the host has removed.
func carryOver(t *txn.Txn, old, standings *protocol.Scoreboard) {
	rows := map[int]*protocol.Standing{}
	for i := range standings.Rows {
		rows[standings.Rows[i].Racer] = &standings.Rows[i]
	}
	for _, was := range old.Rows {
		switch row := rows[was.Racer]; {
		case row == nil:
			t.Remove(playedIndex(was.ID), old.ID)
		case was.ID == "":
			row.ID, row.Name = "", was.Name
		}
	}
}

// renameInReplays gives the replays that are stored already the names that their racers have now.
func (s *Service) renameInReplays(ctx context.Context, record *room.EventRecord) error {
	old, err := txn.ReadOne[storedReplay](ctx, s.table, replayKey(record.Standings.ID))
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
	type renaming struct{ replay, name string }
	var due []renaming
	for _, row := range record.Standings.Rows {
		for _, round := range row.Rounds {
			if names[row.Racer] != row.Name && round.Replay != "" {
				due = append(due, renaming{round.Replay, row.Name})
			}
		}
	}
	return inBatches(ctx, s, due, func(t *txn.Txn, due []renaming) error {
		keys := make([]string, len(due))
		for i, change := range due {
			keys[i] = replayKey(change.replay)
		}
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for _, change := range due {
			stored, err := txn.Get[storedReplay](t, replayKey(change.replay))
			if err != nil {
				return err
			}
			if stored != nil && stored.Replay.Players[0].ID != "" && stored.Replay.Players[0].Name != change.name {
				stored.Replay.Players[0].Name = change.name
				stored.save(t)
			}
		}
		return nil
	})
}

// listPlayers adds standings to the list of each player whom they name, and gives those who have been deleted.
func (s *Service) listPlayers(ctx context.Context, standings protocol.Scoreboard) (erased []string, err error) {
	var mu sync.Mutex
	rows := slices.DeleteFunc(public(standings).Rows, func(row protocol.Standing) bool { return row.ID == "" })
	err = inBatches(ctx, s, rows, func(t *txn.Txn, rows []protocol.Standing) error {
		keys := make([]string, len(rows))
		for i, row := range rows {
			keys[i] = profileKey(row.ID)
		}
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for _, row := range rows {
			switch gone, err := isErased(t, row.ID); {
			case err != nil:
				return err
			case gone:
				// A deletion is for good, so it does not matter if this transaction runs again.
				mu.Lock()
				erased = append(erased, row.ID)
				mu.Unlock()
			default:
				t.Add(playedIndex(row.ID), standings.ID, s.now())
			}
		}
		return nil
	})
	return erased, err
}

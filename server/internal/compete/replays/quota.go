package replays

import (
	"context"
	"math"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	// unitBytes is the unit in which the quota counts sizes. A duel's replay fits in one, with the members that lead to it.
	unitBytes   = 4096
	unitsPerMiB = 1 << 20 / unitBytes

	// Replays and standings are listed by when they expire. Replays of casual rounds are listed a second time and
	// evicted first, so that a flood of them does not push out what people have earned.
	allIndex      = "records:replays"
	ordinaryIndex = "records:replays:ordinary"
)

func unitsOf(size int) int { return 1 + size/unitBytes }

// quota names a replay by its id, and standings by their key.
func (s *Service) quota() txn.Quota {
	return txn.Quota{Index: allIndex, EvictFirst: ordinaryIndex, Key: keyOfUnit, Evict: s.evict}
}

func keyOfUnit(unit string) string {
	name := txn.NameOfUnit(unit)
	if strings.HasPrefix(name, standingsPrefix) {
		return name
	}
	return replayKey(name)
}

// Expire removes what has outlived its lifetime.
func (s *Service) Expire(ctx context.Context) error { return s.quota().Expire(ctx, s.Table, s.Now()) }

// Trim evicts what exceeds the limit.
func (s *Service) Trim(ctx context.Context) error {
	return s.quota().Trim(ctx, s.Table, min(s.Limits().MaxReplayMiB, math.MaxInt/unitsPerMiB)*unitsPerMiB)
}

func (s *Service) evict(t *txn.Txn, unit string) error {
	name := txn.NameOfUnit(unit)
	if strings.HasPrefix(name, standingsPrefix) {
		return s.evictStandings(t, name)
	}
	return s.evictReplay(t, name)
}

func (s *Service) evictReplay(t *txn.Txn, id string) error {
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored == nil {
		return err
	}
	t.RemoveUnits(s.quota(), id, stored.Units)
	for _, player := range stored.Replay.Players {
		t.Remove(playedIndex(player.ID), id)
	}
	return s.Evicted(t, id)
}

func (s *Service) evictStandings(t *txn.Txn, key string) error {
	stored, err := txn.Get[storedStandings](t, key)
	if stored == nil {
		return err
	}
	t.RemoveUnits(s.quota(), key, stored.Units)
	for _, row := range stored.Standings.Rows {
		t.Remove(placedIndex(row.ID), stored.Standings.ID)
	}
	return nil
}

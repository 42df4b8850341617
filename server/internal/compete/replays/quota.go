package replays

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// quota names a replay by its id, and standings by their key.
func (s *Service) quota() txn.Quota {
	return txn.Quota{What: "replays", Index: "records:replays", Spare: "records:replays:ordinary", InBytes: true, Key: keyOf,
		Evict: s.evict}
}

func keyOf(member string) string {
	if strings.HasPrefix(member, standingsPrefix) {
		return member
	}
	return replayKey(member)
}

func (s *Service) limit() int { return min(s.Limits().MaxReplayMiB, math.MaxInt>>20) << 20 }

// claim reports whether there is room to keep some more bytes for a time.
func (s *Service) claim(t *txn.Txn, bytes int, player, address string, period time.Duration) bool {
	return t.Claim(s.quota(), txn.Claim{Limit: s.limit(), Bytes: bytes, Player: player, Address: address, Period: period}) == nil
}

// Expire removes what has outlived its lifetime.
func (s *Service) Expire(ctx context.Context) error { return s.quota().Expire(ctx, s.Table, s.Now()) }

// Trim evicts what exceeds the limit.
func (s *Service) Trim(ctx context.Context) error { return s.quota().Trim(ctx, s.Table, s.limit()) }

// Fill says how much of their room the replays take, in bytes.
func (s *Service) Fill(ctx context.Context) (txn.Fill, error) {
	return s.quota().Fill(ctx, s.Table, s.limit())
}

func (s *Service) evict(t *txn.Txn, member string) error {
	if strings.HasPrefix(member, standingsPrefix) {
		return s.evictStandings(t, member)
	}
	return s.evictReplay(t, member)
}

func (s *Service) evictReplay(t *txn.Txn, id string) error {
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored == nil {
		return err
	}
	t.Refund(s.quota(), stored.Usage)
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
	t.Refund(s.quota(), stored.Usage)
	t.Remove(placedIndex(stored.TitleBy), stored.Standings.ID)
	for _, row := range stored.Standings.Rows {
		t.Remove(placedIndex(row.ID), stored.Standings.ID)
	}
	return nil
}

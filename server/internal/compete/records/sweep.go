package records

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A weighedIndex lists replays or players by when they expire, once for each unit of their weight. The
// ordinary ones are listed a second time and evicted first, so that a flood of casual rounds does not
// push out what people have earned.
type weighedIndex struct{ all, ordinary string }

var (
	replayIndex = weighedIndex{all: "records:replays", ordinary: "records:replays:ordinary"}
	playerIndex = weighedIndex{all: "records:players", ordinary: "records:players:ordinary"}
)

func (x weighedIndex) add(t *txn.Txn, id string, weight int, expires int64, earned bool) {
	x.remove(t, id, weight)
	for unit := range weight {
		t.Add(x.all, unitName(id, unit), expires)
		if !earned {
			t.Add(x.ordinary, unitName(id, unit), expires)
		}
	}
}

func (x weighedIndex) remove(t *txn.Txn, id string, weight int) {
	for unit := range weight {
		t.Remove(x.all, unitName(id, unit))
		t.Remove(x.ordinary, unitName(id, unit))
	}
}

func (x weighedIndex) quota(key func(id string) string, evict func(t *txn.Txn, id string) error) txn.Quota {
	return txn.Quota{
		Index: x.all, EvictFirst: x.ordinary,
		Key:   func(unit string) string { return key(idOf(unit)) },
		Evict: func(t *txn.Txn, unit string) error { return evict(t, idOf(unit)) },
	}
}

func unitName(id string, unit int) string { return fmt.Sprintf("%s/%d", id, unit) }

func idOf(unit string) string {
	id, _, _ := strings.Cut(unit, "/")
	return id
}

func (s *Service) replayQuota() txn.Quota { return replayIndex.quota(replayKey, evictReplay) }
func (s *Service) playerQuota() txn.Quota { return playerIndex.quota(profileKey, s.evictPlayer) }

// Sweep removes what has expired, and what exceeds the limits.
func (s *Service) Sweep(ctx context.Context) error {
	var errs []error
	for _, quota := range []txn.Quota{s.replayQuota(), s.playerQuota(), countedSeries, unplayedAttempts, starsQuota} {
		errs = append(errs, quota.Expire(ctx, s.table, s.now()))
	}
	return errors.Join(
		errors.Join(errs...),
		s.lapseDue(ctx),
		s.drain(ctx, daysIndex, s.now(), func(old []store.Member) error { return s.discardDays(ctx, DailyTable, old) }),
		s.drain(ctx, pressDaysIndex, s.now(), func(old []store.Member) error { return s.discardDays(ctx, DailyPressesTable, old) }),
		unplayedAttempts.Trim(ctx, s.table, maxUnplayedAttempts),
		starsQuota.Trim(ctx, s.table, s.limits().MaxPlayers),
		s.trim(ctx),
	)
}

// trim enforces the limits on what results add.
func (s *Service) trim(ctx context.Context) error {
	const unitsPerMiB = 1 << 20 / replayUnit
	return errors.Join(
		s.replayQuota().Trim(ctx, s.table, min(s.limits().MaxReplayMiB, math.MaxInt/unitsPerMiB)*unitsPerMiB),
		s.playerQuota().Trim(ctx, s.table, s.limits().MaxPlayers),
		countedSeries.Trim(ctx, s.table, maxCountedSeries),
	)
}

func evictReplay(t *txn.Txn, id string) error {
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored == nil {
		return err
	}
	replayIndex.remove(t, id, stored.Weight)
	for _, player := range stored.Replay.Players {
		t.Remove(playedIndex(player.ID), id)
	}
	if stored.Standings != nil {
		for _, row := range stored.Standings.Rows {
			t.Remove(playedIndex(row.ID), id)
		}
	}
	entry, err := txn.Get[result](t, resultKey(id))
	if entry != nil && entry.Round == nil {
		t.Delete(resultKey(id))
	}
	return err
}

func (s *Service) evictPlayer(t *txn.Txn, id string) error {
	p, err := loadProfile(t, id)
	if p == nil {
		return err
	}
	t.Delete(cardKey(id))
	if p.LastDaily != "" {
		s.discardAttempts(t, id)
	}
	return nil
}

func (s *Service) discardDays(ctx context.Context, kind TableKind, days []store.Member) error {
	unlist := func(members []store.Member) error { return s.table.Commit(ctx, store.Change{Remove: members}) }
	for _, date := range days {
		if err := s.drain(ctx, Table{kind, date.Name}.index(), store.MaxScore, unlist); err != nil {
			return err
		}
	}
	return unlist(days)
}

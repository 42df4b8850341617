package records

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

// A shelf lists things of one kind by when they expire. When it holds too many, the ordinary ones go
// first, so that a flood of cheap rounds does not push out what people have earned. They keep a quarter
// of the shelf, or a mature server would have no room for a casual round at all.
type shelf struct{ all, ordinary string }

var (
	replayShelf = shelf{all: "records:replays", ordinary: "records:replays:ordinary"}
	playerShelf = shelf{all: "records:players", ordinary: "records:players:ordinary"}
)

// put lists a thing once for each unit of its weight, so that counting the shelf weighs it.
func (sh shelf) put(t *txn.Txn, id string, weight int, expires int64, earned bool) {
	sh.take(t, id, weight)
	for unit := range weight {
		t.Add(sh.all, unitName(id, unit), expires)
		if !earned {
			t.Add(sh.ordinary, unitName(id, unit), expires)
		}
	}
}

func (sh shelf) take(t *txn.Txn, id string, weight int) {
	for unit := range weight {
		t.Remove(sh.all, unitName(id, unit))
		t.Remove(sh.ordinary, unitName(id, unit))
	}
}

func idOf(unit store.Member) string {
	id, _, _ := strings.Cut(unit.Name, "/")
	return id
}

func unitName(id string, unit int) string { return fmt.Sprintf("%s/%d", id, unit) }

// A discard removes one thing and all that hangs on it, unless it now expires later than it was listed to.
type discard func(t *txn.Txn, id string, listed int64) error

// Sweep removes what has expired, and what exceeds the limits.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(
		s.drain(ctx, replayShelf.all, s.now(), s.discardAll(ctx, s.discardReplay)),
		s.drain(ctx, playerShelf.all, s.now(), s.discardAll(ctx, s.discardPlayer)),
		s.drain(ctx, daysIndex, s.now(), func(old []store.Member) error { return s.discardDays(ctx, old) }),
		s.drain(ctx, countedSeries.Index, s.now(), s.unlist(ctx)),
		s.drain(ctx, unplayedAttempts.Index, s.now(), s.unlist(ctx)),
		s.trim(ctx),
	)
}

func (s *Service) unlist(ctx context.Context) func([]store.Member) error {
	return func(members []store.Member) error { return s.table.Commit(ctx, store.Change{Remove: members}) }
}

func (s *Service) trim(ctx context.Context) error {
	return errors.Join(
		s.trimShelf(ctx, replayShelf, s.limits.MaxReplayMiB*(1<<20/replayUnit), s.discardReplay),
		s.trimShelf(ctx, playerShelf, s.limits.MaxPlayers, s.discardPlayer),
	)
}

func (s *Service) trimShelf(ctx context.Context, sh shelf, limit int, remove discard) error {
	for {
		held, err := s.table.Count(ctx, sh.all, store.MinScore, store.MaxScore)
		if err != nil || held <= limit {
			return err
		}
		ordinary, err := s.table.Count(ctx, sh.ordinary, store.MinScore, store.MaxScore)
		if err != nil {
			return err
		}
		query := store.Query{Index: sh.all, Min: store.MinScore, Max: store.MaxScore, Limit: min(held-limit, batch)}
		if ordinary > limit/4 {
			query.Index = sh.ordinary
		}
		oldest, err := s.table.Range(ctx, query)
		if err == nil {
			err = s.discardAll(ctx, remove)(oldest)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Service) discardAll(ctx context.Context, remove discard) func([]store.Member) error {
	return func(units []store.Member) error {
		things := slices.CompactFunc(slices.Clone(units), func(a, b store.Member) bool { return idOf(a) == idOf(b) })
		return inParallel(things, func(unit store.Member) error {
			return txn.Run(ctx, s.table, func(t *txn.Txn) error {
				t.Remove(unit.Index, unit.Name) // even if what it names has gone
				return remove(t, idOf(unit), unit.Score)
			})
		})
	}
}

func (s *Service) discardReplay(t *txn.Txn, id string, listed int64) error {
	stored, err := txn.Get[storedReplay](t, replayKey(id))
	if stored == nil {
		return err
	}
	if stored.Expires > listed {
		stored.shelve(t)
		return nil
	}
	t.Delete(replayKey(id))
	replayShelf.take(t, id, stored.Weight)
	for _, player := range stored.Replay.Players {
		t.Remove(playedIndex(player.ID), id)
	}
	entry, err := txn.Get[result](t, resultKey(id))
	if entry != nil && entry.Round == nil {
		t.Delete(resultKey(id))
	}
	return err
}

func (s *Service) discardPlayer(t *txn.Txn, id string, listed int64) error {
	p, err := loadProfile(t, id)
	if p == nil {
		return err
	}
	if p.Expires > listed {
		p.save(t)
		return nil
	}
	t.Delete(profileKey(id), cardKey(id))
	playerShelf.take(t, id, 1)
	if p.LastDaily != "" {
		s.discardAttempts(t, id)
	}
	return nil
}

func (s *Service) discardDays(ctx context.Context, days []store.Member) error {
	for _, date := range days {
		if err := s.drain(ctx, Table{DailyTable, date.Name}.index(), store.MaxScore, s.unlist(ctx)); err != nil {
			return err
		}
	}
	return s.unlist(ctx)(days)
}

package storetest

import (
	"reflect"
	"slices"

	"github.com/lightsout/lightsout/server/internal/store"
)

func (w *world) openConvertible() store.Convertible {
	w.Helper()
	s, ok := w.open().(store.Convertible)
	if !ok {
		w.Fatal("the store is not a store.Convertible")
	}
	return s
}

func (w *world) reopenConvertible(s store.Store) store.Convertible {
	w.Helper()
	w.ok(s.Close())
	return w.openConvertible()
}

func (w *world) wantOutdated(s store.Convertible, want bool) {
	w.Helper()
	outdated, err := s.Outdated(w.ctx)
	w.ok(err)
	same(w, []bool{outdated}, want)
}

func (w *world) historyOf(s store.Convertible, room string) store.History {
	w.Helper()
	history, err := s.History(w.ctx, room)
	w.ok(err)
	return history
}

// older gives an outdated store with a value, an index, a room that is a log, and one that has a snapshot too.
func (w *world) older() (_ store.Convertible, histories map[string]store.History) {
	w.Helper()
	s := w.openConvertible()
	w.ok(s.Commit(w.ctx, store.Change{
		Put: []store.Put{{Key: "key", Value: []byte("value")}},
		Add: []store.Member{{Index: "index", Name: "member", Score: 7}},
	}))
	logged, snapped := w.create(s, "logged"), w.create(s, "snapped")
	logged.Store("second", "third")
	w.ok(snapped.Log.Checkpoint(w.ctx, snapped.History().Head(), []byte("old snapshot")))
	snapped.Store("later")
	logged.Log.Close()
	snapped.Log.Close()
	histories = map[string]store.History{"logged": w.historyOf(s, "logged"), "snapped": w.historyOf(s, "snapped")}
	same(w, []int{len(histories["logged"].Entries), len(histories["snapped"].Entries)}, 3, 1)
	same(w, []string{string(histories["snapped"].Snapshot)}, "old snapshot")
	w.outdate(w.T, s)
	return w.reopenConvertible(s), histories
}

func newIsCurrent(w *world) {
	s := w.openConvertible()
	w.wantOutdated(s, false)
	// A node that comes late may still call this.
	w.ok(s.BeginConversion(w.ctx))
	w.wantOutdated(s, false)
}

func conversionKeepsAll(w *world) {
	s, histories := w.older()
	for range 2 {
		w.wantOutdated(s, true)
		w.ok(s.BeginConversion(w.ctx))
		s = w.reopenConvertible(s)
	}
	w.wantOutdated(s, true)

	rooms, err := s.RoomKeys(w.ctx)
	w.ok(err)
	same(w, slices.Sorted(slices.Values(rooms)), "logged", "snapped")
	for room, want := range histories {
		if got := w.historyOf(s, room); !reflect.DeepEqual(got, want) {
			w.Fatalf("the room %s is %+v, and was %+v", room, got, want)
		}
	}
	_, err = s.History(w.ctx, "none")
	w.is(err, store.ErrNotFound)
	values, err := s.Get(w.ctx, "key")
	w.ok(err)
	member, _, err := s.Rank(w.ctx, "index", "member")
	w.ok(err)
	same(w, []any{string(values[0]), member.Score}, "value", any(int64(7)))

	for range 2 {
		w.ok(s.EndConversion(w.ctx))
		w.wantOutdated(s, false)
		s = w.reopenConvertible(s)
	}
}

func replaceRoom(w *world) {
	s, histories := w.older()
	w.ok(s.BeginConversion(w.ctx))
	w.is(s.Replace(w.ctx, "logged", histories["logged"].Entries[1].Position, []byte("stale")), store.ErrDiverged)
	w.is(s.Replace(w.ctx, "none", histories["logged"].Head(), []byte("stray")), store.ErrDiverged)
	for room, history := range histories {
		// The second finds a snapshot at the head already, as a room that was put away in good order has.
		w.ok(s.Replace(w.ctx, room, history.Head(), []byte("draft")))
		w.ok(s.Replace(w.ctx, room, history.Head(), []byte("new snapshot")))
	}
	w.ok(s.EndConversion(w.ctx))

	s = w.reopenConvertible(s)
	for room, before := range histories {
		Follow(w, s, room).Store("next")
		after := w.historyOf(s, room)
		if string(after.Snapshot) != "new snapshot" || after.Base != before.Head() || len(after.Entries) != 1 || after.At < before.At {
			w.Fatalf("the room %s is %+v, and was %+v", room, after, before)
		}
	}
}

package storetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

const absent = "(nil)"

func put(key, value string) store.Put { return store.Put{Key: key, Value: []byte(value)} }

func (w *world) get(s store.Store, keys ...string) []string {
	w.Helper()
	values, err := s.Get(w.ctx, keys...)
	w.ok(err)
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
		if value == nil {
			texts[i] = absent
		}
	}
	return texts
}

func (w *world) all(s store.Store, index string) []store.Member {
	w.Helper()
	members, err := s.Range(w.ctx, store.Query{Index: index, Min: math.MinInt64, Max: math.MaxInt64, Limit: 1 << 20})
	w.ok(err)
	return members
}

func compareAndSet(w *world) {
	s := w.open()
	same(w, w.get(s))
	w.ok(s.Commit(w.ctx, store.Change{}))
	w.ok(s.Commit(w.ctx, store.Change{
		Expect: map[string][]byte{"a": nil},
		Put:    []store.Put{put("a", "1\x00"), put("b", "2"), put("{c}", "3")},
	}))
	member := store.Member{Index: "a", Name: "a", Score: 1}
	change := store.Change{Put: []store.Put{put("a", "new")}, Delete: []string{"b", "never"}, Add: []store.Member{member}}
	for _, change.Expect = range []map[string][]byte{
		{"a": nil}, {"a": []byte("1")}, {"a": []byte("1\x00"), "never": []byte("1")},
	} {
		w.is(s.Commit(w.ctx, change), store.ErrConflict)
		same(w, w.get(s, "a", "never", "b"), "1\x00", absent, "2")
		same(w, w.all(s, "a"))
	}
	change.Expect = map[string][]byte{"a": []byte("1\x00"), "b": []byte("2"), "never": nil}
	w.ok(s.Commit(w.ctx, change))
	same(w, w.get(s, "a", "b", "{c}"), "new", absent, "3")
	same(w, w.all(s, "a"), member)
}

func racingChanges(w *world) {
	stores := w.openAll()
	var group errgroup.Group
	for i := range 6 {
		s := stores[i%len(stores)]
		group.Go(func() error {
			for done := 0; done < 10; {
				values, err := s.Get(w.ctx, "counter")
				if err != nil {
					return err
				}
				count, _ := strconv.Atoi(string(values[0]))
				err = s.Commit(w.ctx, store.Change{
					Expect: map[string][]byte{"counter": values[0]},
					Put:    []store.Put{put("counter", strconv.Itoa(count+1))},
				})
				if err == nil {
					done++
				} else if !errors.Is(err, store.ErrConflict) {
					return err
				}
			}
			return nil
		})
	}
	w.ok(group.Wait())
	same(w, w.get(stores[0], "counter"), "60")
}

func expectFewer(w *world) {
	stores := w.openAll()
	var group errgroup.Group
	names := Numbered("member", 12)
	for i, name := range names {
		group.Go(func() error {
			err := stores[i%len(stores)].Commit(w.ctx, store.Change{
				ExpectFewer: map[string]int{"index": 5, "other": math.MaxInt},
				Put:         []store.Put{put(name, "v")}, Add: []store.Member{{Index: "index", Name: name}},
			})
			if errors.Is(err, store.ErrConflict) {
				return nil
			}
			return err
		})
	}
	w.ok(group.Wait())
	written := slices.DeleteFunc(w.get(stores[0], names...), func(value string) bool { return value == absent })
	same(w, []int{len(w.all(stores[0], "index")), len(written)}, 5, 5)
}

func increase(w *world) {
	stores := w.openAll()
	change := func(s store.Store, increases ...store.Increase) error {
		return s.Commit(w.ctx, store.Change{Increase: increases})
	}
	var group errgroup.Group
	for i := range 12 {
		group.Go(func() error {
			err := change(stores[i%len(stores)], store.Increase{Key: "free", By: 1 << 40}, store.Increase{Key: "limited", By: 2, Limit: 11})
			if errors.Is(err, store.ErrConflict) {
				return nil
			}
			return err
		})
	}
	w.ok(group.Wait())
	s := stores[0]
	same(w, w.get(s, "free", "limited"), fmt.Sprint(int64(5)<<40), "10")
	w.ok(change(s, store.Increase{Key: "free", By: -5 << 40}, store.Increase{Key: "limited", By: -1, Limit: 1}))
	same(w, w.get(s, "free", "limited"), absent, "9")

	w.ok(change(s, store.Increase{Key: "brief", By: 1, TTL: 50 * time.Millisecond}))
	Eventually(w, "a number expires although it keeps being increased", func() bool {
		w.ok(change(s, store.Increase{Key: "brief", By: 2, TTL: time.Hour}))
		digits := w.get(s, "brief")[0]
		return digits[len(digits)-1]%2 == 0 && digits != absent
	})
}

// jobsTogether has jobs that make no call, one and several, that fail, and that have jobs of their own.
func jobsTogether(w *world) {
	s := w.open()
	putAll := func(keys ...string) func(context.Context) error {
		return func(ctx context.Context) (err error) {
			for _, key := range keys {
				err = errors.Join(err, s.Commit(ctx, store.Change{Put: []store.Put{put(key, key)}}))
			}
			return err
		}
	}
	missing := func(ctx context.Context) error { _, _, err := s.Rank(ctx, "index", "nobody"); return err }
	nested := func(ctx context.Context) error {
		return errors.Join(store.Together(ctx, s, putAll("c", "d"), putAll()), store.Together(ctx, s), putAll("e")(ctx))
	}
	w.is(store.Together(w.ctx, s, putAll(), putAll("a", "b"), missing, nested), store.ErrNotFound)
	same(w, w.get(s, "a", "b", "c", "d", "e"), "a", "b", "c", "d", "e")

	w.ok(s.Close())
	if err := store.Together(w.ctx, s, putAll("f"), putAll("g")); err == nil || w.ctx.Err() != nil {
		w.Fatalf("a closed store gave %v", err)
	}
}

func valuesExpire(w *world) {
	s := w.open()
	lasting := func(key string, ttl time.Duration) store.Put {
		return store.Put{Key: key, Value: []byte("v"), TTL: ttl}
	}
	w.ok(s.Commit(w.ctx, store.Change{Put: []store.Put{
		lasting("renewed", time.Millisecond), lasting("renewed", 0), lasting("long", time.Hour),
		lasting("instant", time.Nanosecond), lasting("short", 20*time.Millisecond),
	}}))
	Eventually(w, "the value expires", func() bool { return w.get(s, "short")[0] == absent })
	same(w, w.get(s, "renewed", "long", "instant"), "v", "v", absent)
	w.ok(s.Commit(w.ctx, store.Change{Expect: map[string][]byte{"short": nil}}))
}

// indexModel grows an index to thousands of members and shrinks it to none, beside a neighbour.
func indexModel(w *world) {
	s := w.open()
	random := rand.New(rand.NewPCG(1, 2))
	score := func() int64 {
		edges := []int64{store.MinScore, store.MinScore + 1, store.MaxScore - 1, store.MaxScore}
		if random.IntN(20) == 0 {
			return edges[random.IntN(len(edges))]
		}
		return random.Int64N(200) - 100
	}
	neighbour := store.Member{Index: "index2", Name: "m1", Score: 3}
	w.ok(s.Commit(w.ctx, store.Change{Add: []store.Member{neighbour}}))

	model := map[string]store.Member{}
	for step := 0; step < 10 || len(model) > 0; step++ {
		var change store.Change
		for range max(0, 600-50*step) {
			member := store.Member{Index: "index", Name: fmt.Sprint("m", random.IntN(4000)), Score: score()}
			change.Add = append(change.Add, member)
			model[member.Name] = member
		}
		names := append(slices.Sorted(maps.Keys(model)), "never")
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for _, name := range names[:min(len(names), 20*step)] {
			change.Remove = append(change.Remove, store.Member{Index: "index", Name: name})
			delete(model, name)
		}
		w.ok(s.Commit(w.ctx, change))

		sorted := slices.SortedFunc(maps.Values(model), func(a, b store.Member) int {
			return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Name, b.Name))
		})
		same(w, w.all(s, "index"), sorted...)
		for range 10 {
			query := store.Query{Index: "index", Min: score(), Max: score(), Offset: random.IntN(1 + len(sorted)/2),
				Limit: 1 + random.IntN(20)}
			w.checkQuery(s, sorted, query)
		}
	}
	_, _, err := s.Rank(w.ctx, "index", "m1")
	w.is(err, store.ErrNotFound)
	same(w, w.all(s, "index2"), neighbour)
}

func (w *world) checkQuery(s store.Store, sorted []store.Member, query store.Query) {
	within := slices.DeleteFunc(slices.Clone(sorted), func(m store.Member) bool { return m.Score < query.Min || m.Score > query.Max })
	count, err := s.Count(w.ctx, query.Index, query.Min, query.Max)
	w.ok(err)
	same(w, []int{count}, len(within))

	page, err := s.Range(w.ctx, query)
	w.ok(err)
	same(w, page, within[min(query.Offset, count):min(query.Offset+query.Limit, count)]...)

	for _, want := range page {
		member, before, err := s.Rank(w.ctx, query.Index, want.Name)
		w.ok(err)
		if member != want || before != slices.Index(sorted, want) {
			w.Fatalf("%+v has the rank %d, want %+v at %d", member, before, want, slices.Index(sorted, want))
		}
	}
}

func invalidChange(w *world) {
	s := w.open()
	good := put("key", "value")
	for _, change := range []store.Change{
		{Put: []store.Put{good, put("empty", "")}},
		{Put: []store.Put{good, put("", "value")}},
		{Put: []store.Put{good, put(strings.Repeat("k", 1<<16), "value")}},
		{Put: []store.Put{good}, Add: []store.Member{{Index: "index", Name: "name", Score: store.MaxScore + 1}}},
	} {
		w.is(s.Commit(w.ctx, change), store.ErrInvalid)
	}
	same(w, w.get(s, "key"), absent)
	_, err := s.Range(w.ctx, store.Query{Index: "index"})
	w.is(err, store.ErrInvalid)
	w.ok(s.Err())
}

// largeChange has more parts than Lua can unpack at once.
func largeChange(w *world) {
	s := w.open()
	keys := Numbered("key", 9000)
	slices.Sort(keys)
	var change store.Change
	for _, key := range keys {
		change.Put = append(change.Put, put(key, key))
	}
	w.ok(s.Commit(w.ctx, change))
	same(w, w.get(s, keys...), keys...)
}

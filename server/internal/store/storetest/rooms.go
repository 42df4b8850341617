package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// create makes a room whose first entry is "first", and follows it.
func (w *world) create(s store.Store, room string) *Recorder {
	w.Helper()
	w.ok(s.Create(w.ctx, room, []byte("first")))
	return Follow(w, s, room)
}

// followAll makes a room and follows it on every node.
func (w *world) followAll(stores []store.Store, room string) []*Recorder {
	w.Helper()
	recorders := []*Recorder{w.create(stores[0], room)}
	for _, s := range stores[1:] {
		recorders = append(recorders, Follow(w, s, room))
	}
	return recorders
}

// Numbered gives the texts "prefix0", "prefix1" and so on.
func Numbered(prefix string, count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprint(prefix, i)
	}
	return texts
}

func createOnce(w *world) {
	stores := w.openAll()
	_, err := stores[0].Follow(w.ctx, "room", &Recorder{t: w})
	w.is(err, store.ErrNotFound)

	errs := make([]error, 12)
	var group sync.WaitGroup
	for i := range errs {
		group.Go(func() { errs[i] = stores[i%len(stores)].Create(w.ctx, "room", fmt.Append(nil, i)) })
	}
	group.Wait()
	var winners []string
	for i, err := range errs {
		if !errors.Is(err, store.ErrExists) {
			w.ok(err)
			winners = append(winners, fmt.Sprint(i))
		}
	}
	same(w, Follow(w, stores[0], "room").Texts(), winners...)
}

func entriesInOrder(w *world) {
	s := w.open()
	const slack = 5000 // The clock of a remote store is an estimate.
	earliest := s.Now() - slack
	r := w.create(s, "room")
	r.Store(Numbered("e", 1000)...)
	same(w, r.Texts()[1:], Numbered("e", 1000)...)
	marks := map[uint64]bool{}
	for _, entry := range r.History().Entries {
		if entry.At < earliest || entry.At > s.Now()+slack || marks[entry.Mark] {
			w.Fatalf("at %d, %+v has a wrong stamp or a mark that recurs", s.Now(), entry)
		}
		marks[entry.Mark] = true
	}
}

func stampFrom(w *world) {
	const hour = 3_600_000
	s := w.open()
	r, neighbour := w.create(s, "room"), w.create(s, "room2")
	now := s.Now()
	r.Log.StampFrom(now - hour)
	r.Store("past")
	if at := r.History().At; at < now-hour/2 {
		w.Fatalf("at %d, an entry is stamped %d", now, at)
	}

	r.Log.StampFrom(now + hour)
	r.Log.StampFrom(now)
	w.ok(r.Log.AppendBy([]byte("future"), time.Now()))
	r.Await("future")
	neighbour.Store("present")
	same(w, []int64{r.History().At}, now+hour)
	if at := neighbour.History().At; at > now+hour/2 {
		w.Fatalf("at %d, another room's entry is stamped %d", now, at)
	}

	r.Log.Close()
	r = Follow(w, s, "room")
	r.Store("later")
	same(w, []int64{r.History().At}, now+hour)
}

func arbitraryBytes(w *world) {
	s := w.open()
	var every []byte
	for b := range 256 {
		every = append(every, byte(b))
	}
	texts := []string{"", "\x00", "\r\n", string(every), strings.Repeat(string(every), 4096)}
	r := w.create(s, "room")
	r.Store(texts...)
	w.ok(r.Log.Checkpoint(w.ctx, r.History().Entries[0].Position, []byte(texts[4])))
	r.Log.Close()
	again := Follow(w, s, "room")
	same(w, r.Texts()[1:], texts...)
	same(w, again.Texts(), texts...)
	same(w, []string{string(again.History().Snapshot)}, texts[4])
}

func oneOrder(w *world) {
	stores := w.openAll()
	var rooms [][]*Recorder
	for _, room := range Numbered("room", 12) {
		rooms = append(rooms, w.followAll(stores, room))
	}
	sent := func(room, node int) []string { return Numbered(fmt.Sprintf("%d/%d/", room, node), 100) }
	var group sync.WaitGroup
	for room, recorders := range rooms {
		for node, r := range recorders {
			group.Go(func() { r.Append(sent(room, node)...) })
		}
	}
	group.Wait()
	for room, recorders := range rooms {
		for node, r := range recorders {
			r.Await(sent(room, node)[99])
		}
		for node, r := range recorders {
			w.ok(r.Log.Sync(w.ctx))
			texts := r.Texts()
			same(w, []int{len(texts)}, 1+100*len(stores))
			same(w, texts, recorders[0].Texts()...)
			others := func(text string) bool { return !strings.HasPrefix(text, fmt.Sprintf("%d/%d/", room, node)) }
			same(w, slices.DeleteFunc(texts, others), sent(room, node)...)
		}
	}
}

// followWhileAppending opens the room again and again while entries from earlier logs are on their way.
func followWhileAppending(w *world) {
	stores := w.openAll()
	w.ok(stores[0].Create(w.ctx, "room", []byte("first")))
	for i := range 30 {
		r := Follow(w, stores[i%len(stores)], "room")
		r.Store(fmt.Sprint("awaited", i))
		r.Append(Numbered(fmt.Sprint(i, "/"), 10)...)
		r.Log.Close()
	}
	r := Follow(w, stores[0], "room")
	Eventually(w, "all entries arrive", func() bool { return len(r.Texts()) == 1+30*11 })
}

func syncCatchesUp(w *world) {
	recorders := w.followAll(w.openAll(), "room")
	for _, text := range Numbered("e", 20) {
		recorders[0].Store(text)
		for _, r := range recorders {
			w.ok(r.Log.Sync(w.ctx))
			if !slices.Contains(r.Texts(), text) {
				w.Fatalf("Sync returned before %s was delivered", text)
			}
		}
	}
}

func appendFromApply(w *world) {
	r := w.create(w.open(), "room")
	r.mu.Lock()
	r.onApply = func(entry store.Entry) {
		if len(entry.Data) < 5 {
			r.Append(string(entry.Data) + "x")
			r.Log.Signal(entry.Data)
		}
	}
	r.mu.Unlock()
	r.Append("x")
	r.Await("xxxxx")
}

func closeKeepsQueue(w *world) {
	s := w.open()
	r := w.create(s, "room")
	r.Append("a", "b")
	r.Log.Close()
	again := Follow(w, s, "room")
	again.Store("c")
	again.Await("b")
	same(w, slices.DeleteFunc(again.Texts(), func(text string) bool { return text == "c" }), "first", "a", "b")
	if slices.Contains(r.Texts(), "c") {
		w.Fatal("a closed log is still given entries")
	}
}

func checkpointReplaces(w *world) {
	s := w.open()
	r := w.create(s, "room")
	r.Store("a", "b", "c")
	entries := r.History().Entries
	for _, last := range []int{1, len(entries) - 1} {
		w.ok(r.Log.Checkpoint(w.ctx, entries[last].Position, fmt.Append(nil, "snapshot", last)))
		w.ok(r.Log.Checkpoint(w.ctx, entries[last].Position, fmt.Append(nil, "snapshot", last)))
		w.ok(r.Log.Checkpoint(w.ctx, entries[0].Position, []byte("older")))
		r.Log.Close()
		r = Follow(w, s, "room")
		got := r.History()
		if string(got.Snapshot) != fmt.Sprint("snapshot", last) || got.Base != entries[last].Position ||
			!slices.EqualFunc(got.Entries, entries[last+1:], func(a, b store.Entry) bool { return reflect.DeepEqual(a, b) }) {
			w.Fatalf("after a checkpoint at entry %d of %+v, the room holds %+v", last+1, entries, got)
		}
	}
	r.Store("d")
	same(w, r.Texts(), "d")
}

func checkpointMustMatch(w *world) {
	s := w.open()
	r := w.create(s, "room")
	r.Store("a")
	head := r.History().Head()
	w.is(r.Log.Checkpoint(w.ctx, store.Position{Seq: head.Seq, Mark: head.Mark ^ 1}, []byte("wrong")), store.ErrDiverged)
	w.is(r.Log.Checkpoint(w.ctx, store.Position{Seq: head.Seq + 9, Mark: head.Mark}, []byte("wrong")), store.ErrDiverged)
	r.Log.Close()
	r = Follow(w, s, "room")
	same(w, r.Texts(), "first", "a")
	w.ok(r.Log.Checkpoint(w.ctx, head, []byte("right")))
	w.is(r.Log.Checkpoint(w.ctx, store.Position{Seq: head.Seq, Mark: head.Mark ^ 1}, []byte("wrong")), store.ErrDiverged)
}

func checkpointWhileAppending(w *world) {
	recorders := w.followAll(w.openAll(), "room")
	writer := recorders[0]
	for i, text := range Numbered("e", 30) {
		writer.Append(text)
		w.ok(writer.Log.Checkpoint(w.ctx, writer.History().Head(), []byte("snapshot")))
		w.ok(recorders[i%len(recorders)].Log.Sync(w.ctx))
	}
	for _, r := range recorders {
		r.Await("e29")
		same(w, r.Texts()[1:], Numbered("e", 30)...)
	}
}

func deleteFails(w *world) {
	stores := w.openAll()
	s := stores[0]
	w.ok(s.Delete(w.ctx, "room"))
	recorders := w.followAll(stores, "room")
	neighbour := w.create(s, "room2")
	recorders[0].Store("a")
	old := recorders[0].History().Head()
	w.ok(recorders[0].Log.Checkpoint(w.ctx, old, []byte("snapshot")))
	w.ok(s.Delete(w.ctx, "room"))
	for _, r := range recorders {
		_ = r.Log.Append([]byte("late")) // It is refused or dropped, and must not bring the room back.
		w.is(r.AwaitFailure(), store.ErrNotFound)
		r.Log.Close()
	}
	neighbour.Store("unharmed")
	_, err := s.Follow(w.ctx, "room", &Recorder{t: w})
	w.is(err, store.ErrNotFound)

	reborn := w.create(s, "room")
	reborn.Store("a")
	same(w, reborn.Texts(), "first", "a")
	w.is(reborn.Log.Checkpoint(w.ctx, old, []byte("of the old room")), store.ErrDiverged)
}

func signals(w *world) {
	stores := w.openAll()
	recorders := w.followAll(stores, "room")
	neighbour := w.create(stores[0], "room2")
	sent := 0
	for _, r := range recorders {
		Eventually(w, "a signal arrives", func() bool {
			recorders[0].Log.Signal(fmt.Append(nil, "cursor\x00", sent))
			sent++
			return len(r.Signals()) > 0
		})
		w.ok(r.Log.Sync(w.ctx))
		heard := r.Signals()
		same(w, slices.Compact(slices.Sorted(slices.Values(heard))), slices.Sorted(slices.Values(heard))...)
		if !slices.Contains(Numbered("cursor\x00", sent), heard[0]) {
			w.Fatalf("nobody sent %q", heard[0])
		}
		same(w, r.Texts(), "first")
	}
	same(w, neighbour.Signals())
}

func reopen(w *world) {
	s := w.open()
	r := w.create(s, "room")
	r.Store("a")
	base := r.History().Head()
	r.Store("b")
	w.ok(r.Log.Checkpoint(w.ctx, base, []byte("snapshot")))
	w.create(s, "gone").Store("a")
	w.ok(s.Delete(w.ctx, "gone"))
	w.create(s, "reborn").Store("old")
	w.ok(s.Delete(w.ctx, "reborn"))
	w.ok(s.Create(w.ctx, "reborn", []byte("new")))
	member := store.Member{Index: "index", Name: "name", Score: 7}
	w.ok(s.Commit(w.ctx, store.Change{Put: []store.Put{put("key", "value")}, Add: []store.Member{member}}))
	r.Append("queued")
	w.ok(s.Close())

	s = w.open()
	r = Follow(w, s, "room")
	r.Store("c")
	same(w, r.Texts(), "b", "queued", "c")
	same(w, []store.Position{r.History().Base}, base)
	same(w, Follow(w, s, "reborn").Texts(), "new")
	_, err := s.Follow(w.ctx, "gone", &Recorder{t: w})
	w.is(err, store.ErrNotFound)
	same(w, w.get(s, "key"), "value")
	same(w, w.all(s, "index"), member)
}

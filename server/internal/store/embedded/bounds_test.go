package embedded

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openIn(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir, store.Options{})
	ok(t, err)
	t.Cleanup(func() { ok(t, s.Close()) })
	return s
}

func numberIn(t *testing.T, s *Store, sql string) (number int64) {
	t.Helper()
	ok(t, s.read(func(c *conn) error {
		number = c.number(sql)
		return nil
	}))
	return number
}

// TestFoldingLosesNothing copies the file at every step of several folds, as a crash would leave it.
func TestFoldingLosesNothing(t *testing.T) {
	t.Parallel()
	s := openIn(t, t.TempDir())
	rooms := storetest.Numbered("room", 4*roomsPerFold)
	var recorders []*storetest.Recorder
	for _, room := range rooms {
		ok(t, s.Create(t.Context(), room, []byte("first")))
		recorders = append(recorders, storetest.Follow(t, s, room))
	}
	for step := range 12 {
		text := fmt.Sprintf("%d%*s", step, foldAt/4/len(rooms), "")
		for _, r := range recorders {
			r.Append(text)
		}
		recorders[len(rooms)-1].Await(text)

		crashed := crashCopy(t, s)
		restarted := openIn(t, crashed)
		for i, room := range rooms {
			if !slices.Equal(storetest.Follow(t, restarted, room).Texts(), recorders[i].Texts()) {
				t.Fatalf("%s differs after a crash at step %d", room, step)
			}
		}
		ok(t, errors.Join(restarted.Close(), os.RemoveAll(crashed)))
	}
	storetest.Eventually(t, "the journal is folded", func() bool {
		return numberIn(t, s, "SELECT sum(length(entries)) FROM journal") < 2*foldAt
	})
}

func TestNothingIsLeftBehind(t *testing.T) {
	t.Parallel()
	s := openIn(t, t.TempDir())
	ok(t, s.Create(t.Context(), "room", []byte("first")))
	r := storetest.Follow(t, s, "room")
	r.Store("a")
	ok(t, r.Log.Checkpoint(t.Context(), r.History().Entries[0].Position, []byte("snapshot")))
	r.Store(string(make([]byte, foldAt)))
	ok(t, s.Delete(t.Context(), "room"))

	var change store.Change
	for i, name := range storetest.Numbered("name", 3*expiriesPerCommit) {
		change.Put = append(change.Put, store.Put{Key: name, Value: []byte("value"), TTL: time.Millisecond})
		change.Add = append(change.Add, store.Member{Index: "index", Name: name, Score: int64(i)})
	}
	ok(t, s.Commit(t.Context(), change))
	ok(t, s.Commit(t.Context(), store.Change{Remove: change.Add}))

	for _, table := range []string{"journal WHERE length(entries) > 0", "rooms", "snapshots", "chunks", "items", "members", "sizes"} {
		storetest.Eventually(t, table+" is empty", func() bool { return numberIn(t, s, "SELECT count(*) FROM "+table) == 0 })
	}
}

func TestAQuietStoreSoonForgetsADeletedRoom(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, _ := roomWith(t, "a line of chat")
		ok(t, s.Delete(t.Context(), "room"))
		time.Sleep(foldEvery + tidyEvery)
		if left := numberIn(t, s, "SELECT sum(length(entries)) FROM journal"); left != 0 {
			t.Errorf("the journal has %d bytes of entries", left)
		}
	})
}

func TestQueueIsBounded(t *testing.T) {
	t.Parallel()
	s := openIn(t, t.TempDir())
	ok(t, s.Create(t.Context(), "room", []byte("first")))
	r := storetest.Follow(t, s, "room")

	s.writing.Lock() // A disk that hangs.
	var err error
	accepted := -1
	for ; err == nil && accepted <= 2*maxQueuedEntries; accepted++ {
		err = r.Log.Append([]byte("x"))
	}
	s.writing.Unlock()
	if !errors.Is(err, store.ErrBusy) {
		t.Fatalf("got %v after %d entries", err, accepted)
	}
	ok(t, r.Log.Sync(t.Context()))
	if stored := len(r.History().Entries) - 1; stored != accepted {
		t.Fatalf("accepted %d entries and stored %d", accepted, stored)
	}
}

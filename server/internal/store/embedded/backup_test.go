package embedded_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

func TestBackupWhileServing(t *testing.T) {
	s := open(t, t.TempDir())
	r := create(t, s, "room")
	r.Store("before")

	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(s.Backup(writer)) }()
	var first [1]byte
	_, err := io.ReadFull(reader, first[:])
	must(t, err)
	r.Store("while the backup's reader stalls")

	dir := t.TempDir()
	must(t, embedded.Restore(dir, io.MultiReader(bytes.NewReader(first[:]), reader)))
	restored := storetest.Follow(t, open(t, dir), "room")
	restored.Store("after")
	if got := restored.Texts(); !slices.Equal(got, []string{"first", "before", "after"}) {
		t.Fatalf("the restored room holds %q", got)
	}
}

func TestABackupHoldsOnlyLiveData(t *testing.T) {
	t.Parallel()
	var now atomic.Int64
	now.Store(1000)
	s, err := embedded.Open(t.TempDir(), store.Options{Clock: func() time.Time { return time.UnixMilli(now.Load()) }})
	must(t, err)
	defer s.Close()
	create(t, s, "deleted").Store("SECRET line")
	must(t, s.Delete(t.Context(), "deleted"))
	replaced := create(t, s, "replaced")
	replaced.Store("SECRET line")
	must(t, replaced.Log.Checkpoint(t.Context(), replaced.History().Head(), []byte("LIVE snapshot")))
	// The file outgrows SQLite's cache, which then writes pages out of turn.
	change := store.Change{Put: []store.Put{{Key: "large", Value: bytes.Repeat([]byte("text"), 1<<20)}}}
	for _, key := range storetest.Numbered("key", 200) {
		change.Put = append(change.Put,
			store.Put{Key: key + "expired", Value: []byte("SECRET name"), TTL: time.Second},
			store.Put{Key: key + "deleted", Value: []byte("SECRET name")},
			store.Put{Key: key, Value: []byte("SECRET name")}, store.Put{Key: key, Value: []byte("LIVE name")})
		change.Delete = append(change.Delete, key+"deleted")
	}
	must(t, s.Commit(t.Context(), change))
	now.Add(1000)

	var backup bytes.Buffer
	must(t, s.Backup(&backup))
	_, err = embedded.CheckBackup(bytes.NewReader(backup.Bytes()), t.TempDir(), nil)
	must(t, err)
	unzipped, err := gzip.NewReader(&backup)
	must(t, err)
	file, err := io.ReadAll(unzipped)
	must(t, err)
	if secrets, live := bytes.Count(file, []byte("SECRET")), bytes.Count(file, []byte("LIVE")); secrets > 0 || live < 201 {
		t.Errorf("the backup has %d things that were removed, and %d of 201 that were not", secrets, live)
	}
}

func TestRestoreRefuses(t *testing.T) {
	used := t.TempDir()
	var buffer bytes.Buffer
	must(t, open(t, used).Backup(&buffer))
	backup := buffer.Bytes()
	says(t, embedded.Restore(used, bytes.NewReader(backup)), "already holds a store")

	flipped := bytes.Clone(backup)
	flipped[len(flipped)/2] ^= 1
	for name, bad := range map[string][]byte{"empty": nil, "text": []byte("a page of HTML"), "cut short": backup[:len(backup)-1],
		"flipped": flipped} {
		dir := t.TempDir()
		says(t, embedded.Restore(dir, bytes.NewReader(bad)), "backup")
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("%s left %v behind (%v)", name, left, err)
		}
	}
}

package embedded

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

const pageSize = 4096

// filled is a store with branch pages, values that span pages, and every table in use.
func filled(t *testing.T) *Store {
	s, r := roomWith(t, "a")
	long := bytes.Repeat([]byte("text "), pageSize/2)
	ok(t, r.Log.Checkpoint(t.Context(), r.History().Head(), long))
	r.Store(string(long))
	change := store.Change{Put: []store.Put{{Key: "long", Value: long}}}
	for i, name := range storetest.Numbered("key", 250) {
		change.Put = append(change.Put, store.Put{Key: name, Value: []byte("a value"), TTL: 1 << 60})
		change.Add = append(change.Add, store.Member{Index: "index", Name: name, Score: int64(i)})
	}
	ok(t, errors.Join(s.Commit(t.Context(), change), s.Create(t.Context(), "other", long)))
	return s
}

// dump is all that a store gives to its callers.
type dump map[string]string

func (d dump) Import(_ context.Context, room string, history store.History) error {
	d["room "+room] = fmt.Sprintf("%v %q %v", history.Base, history.Snapshot, history.Head())
	for _, entry := range history.Entries {
		d["room "+room] += string(entry.Data)
	}
	return nil
}

func (d dump) Delete(_ context.Context, room string) error {
	delete(d, "room "+room)
	return nil
}

func (d dump) Commit(_ context.Context, change store.Change) error {
	for _, put := range change.Put {
		d[put.Key] = string(put.Value)
	}
	for _, member := range change.Add {
		d[member.Index+" "+member.Name] = fmt.Sprint(member.Score)
	}
	return nil
}

func dumpOf(t *testing.T, s *Store) dump {
	t.Helper()
	d := dump{}
	_, err := s.Export(t.Context(), d)
	ok(t, err)
	return d
}

// stoppedFile gives the file of a filled store, and what that holds.
func stoppedFile(t *testing.T) ([]byte, dump) {
	s := filled(t)
	want := dumpOf(t, s)
	ok(t, s.Close())
	return readFile(t, s.dir, FileName), want
}

func zipped(data []byte) io.Reader {
	var buffer bytes.Buffer
	w, _ := gzip.NewWriterLevel(&buffer, gzip.NoCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return &buffer
}

// refusedOrWhole requires that a start, a check and a restore agree on a file, and that none gives wrong data.
func refusedOrWhole(t *testing.T, file []byte, want dump) (refused bool) {
	t.Helper()
	dir, restored := t.TempDir(), t.TempDir()
	writeFile(t, dir, FileName, file)
	_, checkErr := Check(dir, nil)
	_, backupErr := CheckBackup(zipped(file), restored, nil)
	restoreErr := Restore(restored, zipped(file))
	s, err := Open(dir, store.Options{})
	if err == nil {
		defer s.Close()
		ok(t, errors.Join(checkErr, backupErr, restoreErr))
		if !maps.Equal(dumpOf(t, s), want) {
			t.Fatal("the store opens with other contents")
		}
		return false
	}
	for _, err := range []error{err, checkErr, backupErr, restoreErr} {
		wantRefusal(t, err, "is damaged", "backup")
	}
	if left, _ := os.ReadDir(restored); len(left) > 0 || !bytes.Equal(readFile(t, dir, FileName), file) {
		t.Fatal("a refusal changed a folder")
	}
	return true
}

func zeroed(file []byte, page int) []byte {
	file = bytes.Clone(file)
	clear(file[page*pageSize:][:pageSize])
	return file
}

func TestAnyZeroedPageIsRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	file, want := stoppedFile(t)
	if refusedOrWhole(t, file, want) {
		t.Fatal("the whole file is refused")
	}
	refusals := 0
	for page := range len(file) / pageSize {
		if refusedOrWhole(t, zeroed(file, page), want) {
			refusals++
		}
	}
	if refusals < 20 {
		t.Errorf("only %d pages mattered", refusals)
	}
}

func TestFlippedBitsAreRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	file, want := stoppedFile(t)
	random := rand.New(rand.NewPCG(1, 2))
	// The header says whether the pages have checksums, so each of its bytes gets a turn.
	for i := range 140 {
		place := i
		if i >= 100 {
			place = random.IntN(len(file))
		}
		flipped := bytes.Clone(file)
		flipped[place] ^= 1 << random.IntN(8)
		t.Run(fmt.Sprint("byte ", place), func(t *testing.T) { refusedOrWhole(t, flipped, want) })
	}
}

func TestRepairKeepsAllThatWasNotOnAZeroedPage(t *testing.T) {
	t.Parallel()
	file, want := stoppedFile(t)
	repairs := 0
	for page := range len(file) / pageSize {
		dir := t.TempDir()
		writeFile(t, dir, FileName, zeroed(file, page))
		done, err := Repair(dir, nil)
		if page == 0 {
			wantRefusal(t, err, "restore a backup")
			continue
		} else if err != nil && strings.Contains(err.Error(), "the start of") {
			continue // It held the schema or the format.
		}
		ok(t, err)
		repairs += min(len(done), 1)
		s := openIn(t, dir)
		got := dumpOf(t, s)
		ok(t, s.Close())
		for key, value := range got {
			if want[key] != value {
				t.Fatalf("without page %d, %s is %.40q", page, key, value)
			}
		}
		// Every member is stored twice, and no page leads to more than the values.
		if members := len(slices.DeleteFunc(slices.Collect(maps.Keys(got)), func(key string) bool {
			return !strings.HasPrefix(key, "index ")
		})); members != 250 || len(got) < len(want)-251 {
			t.Fatalf("without page %d, %d members and %d of %d things are left", page, members, len(got), len(want))
		}
	}
	if repairs < 20 {
		t.Errorf("only %d files were repaired", repairs)
	}
}

func TestCheckNamesARoomThatMakesNoSenseAndRepairDeletesOnlyThat(t *testing.T) {
	t.Parallel()
	s := filled(t)
	want := dumpOf(t, s)
	dir := crashCopy(t, s)
	needsSnapshot := func(history store.History) error {
		if history.Snapshot == nil {
			return errors.New("no sense")
		}
		return nil
	}
	_, err := Check(dir, needsSnapshot)
	wantRefusal(t, err, "room other cannot be read: no sense")
	done, err := Repair(dir, needsSnapshot)
	ok(t, err)
	if !slices.Contains(done, "Deleted the room other, whose log could not be read.") {
		t.Errorf("repair said %q", done)
	}
	if done, err := Repair(dir, needsSnapshot); err != nil || len(done) > 0 {
		t.Errorf("a second repair said %q, %v", done, err)
	}
	delete(want, "room other")
	if !maps.Equal(dumpOf(t, openIn(t, dir)), want) {
		t.Error("something else changed")
	}
}

func TestDamageUnderARunningStoreStopsItAndGivesNoBackup(t *testing.T) {
	t.Parallel()
	file, _ := stoppedFile(t)
	dir := t.TempDir()
	writeFile(t, dir, FileName, file)
	s := openIn(t, dir)
	file = readFile(t, dir, FileName)
	file[bytes.Index(file, []byte("a value"))] ^= 1
	writeFile(t, dir, FileName, file)

	var backup bytes.Buffer
	wantRefusal(t, s.Backup(&backup), "no backup was made", "is damaged")
	wantRefusal(t, s.Err(), "is damaged")
	wantRefusal(t, s.Create(t.Context(), "new", []byte("first")), "is damaged")
	ok(t, s.Close())
	if backup.Len() > 0 || !bytes.Equal(readFile(t, dir, FileName), file) {
		t.Error("a backup was begun, or the file was written to")
	}
}

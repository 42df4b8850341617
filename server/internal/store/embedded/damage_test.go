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
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/storetest"
)

var pageSize = os.Getpagesize()

// filled is a store with branch pages, values that span pages, free pages and every bucket in use.
func filled(t *testing.T) *Store {
	s, r := roomWith(t, "a")
	long := bytes.Repeat([]byte("text "), pageSize/2)
	ok(t, r.Log.Checkpoint(t.Context(), r.History().Head(), long))
	r.Store(string(long))
	change := store.Change{Put: []store.Put{{Key: "long", Value: long}}}
	for i, name := range storetest.Numbered("key", 150) {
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

func zipped(data []byte) io.Reader {
	var buffer bytes.Buffer
	w, _ := gzip.NewWriterLevel(&buffer, gzip.NoCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return &buffer
}

// usedPart leaves out the end of the file, which bbolt has allocated but never written.
func usedPart(t *testing.T, dir string) []byte {
	data := readFile(t, dir, FileName)
	return data[:min(len(data), (len(bytes.TrimRight(data, "\x00"))/pageSize+2)*pageSize)]
}

// asFirstRelease removes the checksum, which that release did not write.
func asFirstRelease(t *testing.T, dir string) {
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, &bolt.Options{NoFreelistSync: true})
	ok(t, err)
	ok(t, errors.Join(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte(metaBucket)).Delete([]byte("checksum")) }), db.Close()))
}

// refusedOrWhole requires that a start, a check and a restore agree on a file, and that none gives wrong data.
func refusedOrWhole(t *testing.T, what string, file []byte, want dump) (refused bool) {
	t.Helper()
	dir, restored := t.TempDir(), t.TempDir()
	defer os.RemoveAll(dir)
	defer os.RemoveAll(restored)
	writeFile(t, dir, FileName, file)
	_, checkErr := Check(dir)
	_, backupErr := CheckBackup(zipped(file))
	restoreErr := Restore(restored, zipped(file))
	s, err := Open(dir, store.Options{})
	if err == nil {
		defer s.Close()
		ok(t, errors.Join(checkErr, backupErr, restoreErr))
		if !maps.Equal(dumpOf(t, s), want) {
			t.Fatalf("%s: the store opens with other contents", what)
		}
		return false
	}
	for _, err := range []error{err, checkErr, backupErr, restoreErr} {
		if !errors.Is(err, errNewer) { // A flip can raise the format's number.
			wantRefusal(t, what, err, "backup")
		}
	}
	if left, _ := os.ReadDir(restored); len(left) > 0 || !bytes.Equal(readFile(t, dir, FileName), file) {
		t.Fatalf("%s: a refusal changed a folder", what)
	}
	return true
}

func TestAnyZeroedPageIsRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	s := filled(t)
	want, killed, old := dumpOf(t, s), crashCopy(t, s), crashCopy(t, s)
	asFirstRelease(t, old)
	ok(t, s.Close())
	for name, dir := range map[string]string{"killed": killed, "stopped": s.dir, "first release": old} {
		whole, refusals := usedPart(t, dir), 0
		if refusedOrWhole(t, name, whole, want) {
			t.Fatalf("%s: the whole file is refused", name)
		}
		for page := range len(whole) / pageSize {
			file := bytes.Clone(whole)
			clear(file[page*pageSize:][:pageSize])
			if refusedOrWhole(t, fmt.Sprint(name, ", page ", page), file, want) {
				refusals++
			}
		}
		t.Logf("%s: %d of %d pages are refused", name, refusals, len(whole)/pageSize)
	}
}

func TestFlippedBitsInTheFileAreRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	s := filled(t)
	want, dice := dumpOf(t, s), rand.New(rand.NewPCG(1, 1))
	ok(t, s.Close())
	whole := usedPart(t, s.dir)
	for page := range len(whole) / pageSize {
		// Most of a page's structure is at its start.
		for _, within := range []int{16, 64, pageSize} {
			file, at := bytes.Clone(whole), page*pageSize+dice.IntN(within)
			file[at] ^= 1 << dice.IntN(8)
			refusedOrWhole(t, fmt.Sprint("byte ", at), file, want)
		}
	}
}

func TestAPageZeroedUnderARunningStoreGivesErrorsAndNoBackup(t *testing.T) {
	t.Parallel()
	source := filled(t)
	want := dumpOf(t, source)
	ok(t, source.Close())
	whole, stopped := usedPart(t, source.dir), 0
	for page := range len(whole) / pageSize {
		dir, what := t.TempDir(), fmt.Sprint("page ", page)
		writeFile(t, dir, FileName, whole)
		s := openIn(t, dir)
		ok(t, s.Backup(io.Discard)) // After a commit, bbolt's own rollback would scan the file.
		file, err := os.OpenFile(filepath.Join(dir, FileName), os.O_WRONLY, 0)
		ok(t, err)
		_, err = file.WriteAt(make([]byte, pageSize), int64(page*pageSize))
		ok(t, errors.Join(err, file.Close()))

		var backup bytes.Buffer
		if err := s.Backup(&backup); err == nil {
			restored := t.TempDir()
			ok(t, Restore(restored, &backup))
			if !maps.Equal(dumpOf(t, openIn(t, restored)), want) {
				t.Fatalf("%s: the backup has other contents", what)
			}
		} else {
			wantRefusal(t, what, err, "restore")
			if backup.Len() > 0 {
				t.Fatalf("%s: part of a damaged backup was written", what)
			}
		}
		keys := storetest.Numbered("key", 150)
		_, readErr := s.Get(t.Context(), keys...)
		for _, err := range []error{s.Commit(t.Context(), store.Change{Delete: keys[1:]}), readErr, s.Delete(t.Context(), "room"),
			s.Err()} {
			if err != nil {
				wantRefusal(t, what, err, "restore")
			}
		}
		if s.Err() != nil {
			stopped++
		}
		ok(t, s.Close())
	}
	if stopped == 0 {
		t.Error("no page stopped the store")
	}
}

func TestRepairOpensAFileWhosePagesAreSound(t *testing.T) {
	t.Parallel()
	s := filled(t)
	want := dumpOf(t, s)
	ok(t, s.Close())
	whole := usedPart(t, s.dir)
	repair := func(file []byte, says string) dump {
		dir := t.TempDir()
		writeFile(t, dir, FileName, file)
		wantRefusal(t, says, tryOpen(dir), "lightsout repair")
		if done, err := Repair(dir); err != nil || !strings.Contains(strings.Join(done, "\n"), says) {
			t.Fatalf("the repair says %q, %v, want %q", done, err, says)
		}
		return dumpOf(t, openIn(t, dir))
	}
	for page := range 2 {
		file := bytes.Clone(whole)
		clear(file[page*pageSize:][:pageSize])
		if !maps.Equal(repair(file, "header page"), want) {
			t.Errorf("without page %d, the store has other contents", page)
		}
	}
	if got := repair(bytes.ReplaceAll(whole, []byte("a value"), []byte("b value")), "checksum"); len(got) != len(want) {
		t.Errorf("%d of %d things are left", len(got), len(want))
	}
	// This lengthens the first entry of the room "other" beyond its chunk.
	entry := appendBytes(nil, bytes.Repeat([]byte("text "), pageSize/2))
	file := bytes.Clone(whole)
	for rest := file; bytes.Contains(rest, []byte("other\x00")); {
		rest = rest[bytes.Index(rest, []byte("other\x00"))+1:]
		if at := bytes.Index(rest, entry[:8]); at >= 0 && at < 64 {
			rest[at] |= 1
		}
	}
	delete(want, "room other")
	if !maps.Equal(repair(file, "Deleted the room other"), want) {
		t.Error("more than the unreadable room has changed")
	}
}

// A first release that is run after this one commits without updating the checksum.
func TestAFileThatAnOlderReleaseChangedOpensAndIsCheckedFromThenOn(t *testing.T) {
	t.Parallel()
	s := filled(t)
	ok(t, s.Close())
	db, err := bolt.Open(filepath.Join(s.dir, FileName), 0o600, nil)
	ok(t, err)
	ok(t, errors.Join(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte(valueBucket)).Delete([]byte("long")) }), db.Close()))
	ok(t, tryOpen(s.dir))
	ok(t, tryOpen(s.dir))
	writeFile(t, s.dir, FileName, bytes.ReplaceAll(usedPart(t, s.dir), []byte("a value"), []byte("b value")))
	wantRefusal(t, "a changed value", tryOpen(s.dir), "checksum")
}

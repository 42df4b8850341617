package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/codec"
)

// The stores that the older releases really wrote are opened in test/promises. These are laid out as their faults left them.

func numbers(values ...uint64) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint64(data, value)
	}
	return data
}

func olderEntry(seq uint64, text string) []byte {
	return codec.AppendEntry(nil, store.Entry{Position: store.Position{Seq: seq, Mark: seq}, At: 5, Data: []byte(text)})
}

func olderCommit(seq uint64, text string) []byte {
	return append(codec.AppendBytes(nil, "room"), olderEntry(seq, text)...)
}

func olderRecord(commit uint64, entries []byte) []byte {
	body := append(binary.BigEndian.AppendUint32(numbers(commit), uint32(len(entries))), entries...)
	return append(binary.BigEndian.AppendUint32(nil, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli))), body...)
}

// olderFolder has a room with the entry "first", a value, a member, these commits in its journal, and a write-ahead file.
func olderFolder(t *testing.T, journal [][]byte, ahead ...[]byte) string {
	dir := t.TempDir()
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, &bolt.Options{NoSync: true})
	ok(t, err)
	contents := map[string]map[string][]byte{
		"meta": {"format": []byte("2")}, "heads": {"room": numbers(1, 1, 5, 1, 0)}, "snapshots": {}, "journal": {},
		"chunks": {"room\x00" + string(numbers(1)): olderEntry(1, "first")},
		"values": {"key": append(numbers(0), "value"...)}, "scores": {"index\x00name": numbers(7 + 1<<53)},
	}
	for i, entries := range journal {
		contents["journal"][string(numbers(uint64(i+1)))] = entries
	}
	ok(t, db.Update(func(tx *bolt.Tx) error {
		for name, values := range contents {
			bucket, err := tx.CreateBucket([]byte(name))
			ok(t, errors.Join(err, bucket.SetSequence(uint64(len(journal)))))
			for key, value := range values {
				ok(t, bucket.Put([]byte(key), value))
			}
		}
		return nil
	}))
	ok(t, db.Close())
	writeFile(t, dir, olderLogName, bytes.Join(ahead, nil))
	return dir
}

func TestAnOlderStoreOpensWhole(t *testing.T) {
	t.Parallel()
	a, b, c := olderCommit(2, "a"), olderCommit(3, "b"), olderCommit(4, "c")
	torn := olderRecord(4, olderCommit(5, "unconfirmed"))
	for name, dir := range map[string]string{
		"in both files":      olderFolder(t, [][]byte{a}, olderRecord(2, b), olderRecord(3, c)),
		"with stale records": olderFolder(t, [][]byte{a, b}, olderRecord(3, c), olderRecord(2, b)),
		"with a torn record": olderFolder(t, [][]byte{a}, olderRecord(2, b), olderRecord(3, c), torn[:len(torn)-1]),
		// A commit whose second sync failed is in the bbolt file, with the records that it took over.
		"with records in both files": olderFolder(t, [][]byte{a, b, c}, olderRecord(1, a), olderRecord(2, b)),
		"with a stretch twice":       olderFolder(t, [][]byte{a, b, olderCommit(4, "unconfirmed"), a, b, c}),
	} {
		t.Run(name, func(t *testing.T) {
			s := openIn(t, dir)
			wantTexts(t, s, "first", "a", "b", "c").Store("after")
			got := dumpOf(t, s)
			if outdated, err := s.Outdated(t.Context()); err != nil || !outdated || got["key"] != "value" || got["index name"] != "7" {
				t.Errorf("outdated is %t (%v), with %q", outdated, err, got)
			}
			if exists(filepath.Join(dir, olderLogName)) {
				t.Error("the older write-ahead file is left")
			}
		})
	}
}

func TestAnOlderStoreIsUntouchedUnlessItIsServed(t *testing.T) {
	t.Parallel()
	a, b := olderCommit(2, "a"), olderCommit(3, "b")
	sound, damaged := olderFolder(t, nil, olderRecord(1, a)), olderFolder(t, nil, olderRecord(1, a)[1:], olderRecord(2, b))
	for _, dir := range []string{sound, damaged} {
		file, ahead := readFile(t, dir, FileName), readFile(t, dir, olderLogName)
		_, checkErr := Check(dir, nil)
		copied, copyErr := OpenToCopy(dir, store.Options{})
		if dir == sound {
			ok(t, errors.Join(checkErr, copyErr))
			wantTexts(t, copied, "first", "a")
			ok(t, copied.Close())
		} else {
			_, openErr := Open(dir, store.Options{})
			for _, err := range []error{checkErr, copyErr, openErr} {
				wantRefusal(t, err, "write-ahead file cannot be read", "repair of the release that wrote it")
			}
		}
		scratch, _ := filepath.Glob(filepath.Join(dir, scratchPattern))
		if !bytes.Equal(readFile(t, dir, FileName), file) || !bytes.Equal(readFile(t, dir, olderLogName), ahead) || len(scratch) > 0 {
			t.Error("the folder was changed")
		}
	}
}

func TestAnOlderReleaseKeepsItsFolder(t *testing.T) {
	t.Parallel()
	dir := olderFolder(t, nil)
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, nil)
	ok(t, err)
	defer db.Close()
	if _, err := Open(dir, store.Options{}); !errors.Is(err, ErrLocked) {
		t.Fatal(err)
	}
}

func TestAMoveToSQLiteThatWasKilledGoesOn(t *testing.T) {
	t.Parallel()
	ahead := olderRecord(1, olderCommit(2, "a"))
	building, installed := olderFolder(t, nil, ahead), olderFolder(t, nil, ahead)
	half := filepath.Join(building, "lightsout-1.tmp")
	ok(t, os.Mkdir(half, 0o700))
	writeFile(t, half, FileName, []byte("SQLite format 3\x00"))
	_, err := replaceOlder(installed)
	ok(t, err)
	for _, dir := range []string{building, installed} {
		wantTexts(t, openIn(t, dir), "first", "a")
		if exists(half) || exists(filepath.Join(dir, olderLogName)) {
			t.Error("something was left behind")
		}
	}
}

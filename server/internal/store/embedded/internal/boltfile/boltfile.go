// Package boltfile reads the embedded store of formats 1 and 2: a bbolt file, and a write-ahead file with its newest
// commits. It changes neither.
package boltfile

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"runtime/debug"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded/internal/codec"
)

// The buckets that hold data. Numbers are big-endian, and the other buckets follow from these.
const (
	metaBucket     = "meta"      // "format" → decimal digits; "checksum" → transaction, sum, the journal's sequence
	journalBucket  = "journal"   // commit number → (room, entry)…
	headBucket     = "heads"     // room → seq, mark, stamp, the mark of its first entry, the last commit in its chunks
	chunkBucket    = "chunks"    // room, NUL, last seq → entry…
	snapshotBucket = "snapshots" // room → seq, mark, snapshot
	valueBucket    = "values"    // key → expiry, value
	scoreBucket    = "scores"    // index, NUL, member → score less store.MinScore
)

const lockWait = 500 * time.Millisecond

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Visitor is given all that a store holds. It may keep nothing that it is given.
type Visitor interface {
	Room(key string, history store.History)
	// UnreadableRoom names one that the older release could not open either.
	UnreadableRoom(key string)
	// Value has an expiry in Unix ms, or 0 for never.
	Value(key string, value []byte, expiry int64)
	Member(member store.Member)
}

// Summary describes a store that was read whole.
type Summary struct {
	Format int
	// Torn says that a crash left the last commit half written, and so unconfirmed.
	Torn bool
}

// Read visits the store in a bbolt file, and in a write-ahead file that need not exist. While an older release has
// them open it gives bbolt's ErrTimeout.
func Read(path, walPath string, visitor Visitor) (summary Summary, err error) {
	// On a damaged page bbolt panics or faults.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a page cannot be read: %v", cause)
		}
	}()
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if err != nil {
		return summary, err
	}
	defer db.Close()
	err = db.View(func(tx *bolt.Tx) (err error) {
		summary, err = file{tx}.read(walPath, visitor)
		return err
	})
	return summary, err
}

type file struct{ tx *bolt.Tx }

func (f file) read(walPath string, visitor Visitor) (Summary, error) {
	if f.tx.Bucket([]byte(metaBucket)) == nil {
		return Summary{}, errors.New("it has no format")
	}
	format, err := strconv.Atoi(string(f.get(metaBucket, "format")))
	if err != nil || format < 1 || format > 2 {
		return Summary{}, errors.New("it has no known format")
	}
	if err := f.verifyChecksum(); err != nil {
		return Summary{}, err
	}
	ahead, err := readWAL(walPath, f.lastCommit())
	if err != nil {
		return Summary{}, err
	}
	if err := f.visitRooms(ahead.commits, visitor); err != nil {
		return Summary{}, err
	}
	return Summary{Format: format, Torn: ahead.torn}, f.visitTable(visitor)
}

func (f file) get(bucket, key string) []byte { return f.tx.Bucket([]byte(bucket)).Get([]byte(key)) }

func (f file) lastCommit() uint64 { return f.tx.Bucket([]byte(journalBucket)).Sequence() }

func (f file) scan(bucket, prefix string) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := f.tx.Bucket([]byte(bucket)).Cursor()
		for key, value := cursor.Seek([]byte(prefix)); key != nil && bytes.HasPrefix(key, []byte(prefix)); key, value = cursor.Next() {
			if !yield(key, value) {
				return
			}
		}
	}
}

// verifyChecksum passes a file that the release of format 1 wrote last, since that release kept none.
func (f file) verifyChecksum() error {
	stored := codec.Decoder{Rest: f.get(metaBucket, "checksum")}
	transaction, wantedSum, wantedCommit := stored.Number(), stored.Number(), stored.Number()
	isCurrent := stored.Err == nil && transaction == uint64(f.tx.ID())
	if !isCurrent {
		return nil
	}
	var sum uint64
	buckets := f.tx.Cursor()
	for bucket, _ := buckets.First(); bucket != nil; bucket, _ = buckets.Next() {
		if string(bucket) == metaBucket {
			continue
		}
		for key, value := range f.scan(string(bucket), "") {
			sum += uint64(crc32.Update(crc32.Update(uint32(len(key)), castagnoli, key), castagnoli, value))
		}
	}
	if sum != wantedSum || f.lastCommit() != wantedCommit {
		return errors.New("its contents do not match their checksum")
	}
	return nil
}

func (f file) visitTable(visitor Visitor) error {
	for key, stored := range f.scan(valueBucket, "") {
		d := codec.Decoder{Rest: stored}
		expiry := int64(d.Number())
		// The values of those releases were all text.
		if d.Err != nil || bytes.IndexByte(d.Rest, 0) >= 0 {
			return fmt.Errorf("the value of %.80q has been overwritten", key)
		}
		visitor.Value(string(key), d.Rest, expiry)
	}
	for key, stored := range f.scan(scoreBucket, "") {
		d := codec.Decoder{Rest: stored}
		score := int64(d.Number()) + store.MinScore
		if d.Err != nil {
			return d.Err
		}
		index, name, _ := bytes.Cut(key, []byte{0})
		visitor.Member(store.Member{Index: string(index), Name: string(name), Score: score})
	}
	return nil
}

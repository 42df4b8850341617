package embedded

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	// FileName is the store's file within its folder.
	FileName = "lightsout.db"

	// formatKey holds the version of the buckets below, and of the records in them.
	formatKey = "format"

	lockWait = 500 * time.Millisecond
	growStep = 1 << 20
)

// A bucket is one of the file's top-level key spaces. Numbers in keys are big-endian, so that they sort.
type bucket string

const (
	metaBucket     bucket = "meta"      // "format" → decimal digits; see also checksum.go and convert.go
	journalBucket  bucket = "journal"   // commit number → (room, entry)…
	headBucket     bucket = "heads"     // room → head
	chunkBucket    bucket = "chunks"    // room, NUL, last seq → entry…
	snapshotBucket bucket = "snapshots" // room → position, snapshot
	valueBucket    bucket = "values"    // key → expiry, value
	expiryBucket   bucket = "expiries"  // expiry, key → nothing
	scoreBucket    bucket = "scores"    // index, NUL, member → score
	orderBucket    bucket = "order"     // index, NUL, score, member → nothing
	blockBucket    bucket = "blocks"    // a block's highest possible key in "order" → its number of members
)

var buckets = []bucket{
	metaBucket, journalBucket, headBucket, chunkBucket, snapshotBucket,
	valueBucket, expiryBucket, scoreBucket, orderBucket, blockBucket,
}

var (
	// ErrLocked means that another process has the folder open.
	ErrLocked = errors.New("is in use by another process")

	errNewer   = errors.New("was written by a newer version of lightsout")
	errDamaged = errors.New("is damaged, or is not a lightsout store")
	// errRepairable is the damage that Repair handles.
	errRepairable error = repairableError{}
)

type repairableError struct{}

func (repairableError) Error() string { return "is damaged" }
func (repairableError) Unwrap() error { return errDamaged }

// openFile opens for writing a file that inspectFolder has passed.
func openFile(dir string) (*bolt.DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, explain(dir, err)
	}
	db, err := bolt.Open(filepath.Join(dir, FileName), 0o600, &bolt.Options{
		Timeout:         lockWait,
		NoFreelistSync:  true,
		FreelistType:    bolt.FreelistMapType,
		InitialMmapSize: initialMapSize(),
		NoStatistics:    true,
	})
	if err != nil {
		return nil, explain(dir, err)
	}
	db.AllocSize = growStep
	if err := prepare(db); err != nil {
		return nil, errors.Join(explain(dir, err), db.Close())
	}
	return db, nil
}

// initialMapSize is large because growing the map waits for every reader. Windows would make the file
// as large as the map, and a 32-bit process has no addresses to spare.
func initialMapSize() int {
	if runtime.GOOS == "windows" || math.MaxInt == math.MaxInt32 {
		return 0
	}
	return 1 << 30
}

func checkFormat(tx *bolt.Tx) error {
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil {
		return errDamaged
	}
	found, err := strconv.Atoi(string(meta.Get([]byte(formatKey))))
	if err != nil {
		return errDamaged
	}
	if found > store.Format {
		return fmt.Errorf("%w (format %d, and this one reads up to %d)", errNewer, found, store.Format)
	}
	for _, name := range buckets {
		if tx.Bucket([]byte(name)) == nil {
			return fmt.Errorf("%w (it has no bucket %q)", errDamaged, name)
		}
	}
	return nil
}

// storedFormat is for a file that has passed checkFormat.
func storedFormat(t *txn) int {
	format, _ := strconv.Atoi(string(t.get(metaBucket, []byte(formatKey))))
	return format
}

func isEmpty(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil
}

// prepare lays out a new file, and writes nothing to an old one, so that a full disk can still be read.
func prepare(db *bolt.DB) error {
	var fresh bool
	if err := db.View(func(tx *bolt.Tx) error { fresh = isEmpty(tx); return nil }); err != nil || !fresh {
		return err
	}
	return db.Update(func(tx *bolt.Tx) error {
		for _, name := range buckets {
			if _, err := tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		t := txn{tx: tx}
		t.put(metaBucket, []byte(formatKey), []byte(strconv.Itoa(store.Format)))
		t.writeChecksum(0)
		return t.err
	})
}

// explain turns a failure to open the folder into a line that says what to do.
func explain(dir string, err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout), slices.ContainsFunc(inUseErrors, func(inUse error) bool { return errors.Is(err, inUse) }):
		return fmt.Errorf("the data folder %s %w: stop that one, or choose another folder with --data", dir, ErrLocked)
	case errors.Is(err, errNewer):
		return fmt.Errorf("the store in %s %w: upgrade lightsout, or choose another folder with --data", dir, err)
	case errors.Is(err, errRepairable):
		return fmt.Errorf("the store in %s %w: restore a backup, or run lightsout repair --data %s to go on with what can be read", dir,
			err, dir)
	case errors.Is(err, errDamaged):
		return fmt.Errorf("the store in %s %w: restore a backup, or choose another folder with --data", dir, err)
	case errors.Is(markFull(err), store.ErrFull):
		return fmt.Errorf("the disk of the data folder %s is full: free some space, or choose another folder with --data", dir)
	default:
		return fmt.Errorf("cannot write to the data folder %s (%w): make it writable, or choose another folder with --data", dir, err)
	}
}

package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Check reads all of the store in a folder that no server has open, and changes nothing. Its error is the
// one that Open would give. Its notes are sentences about a store that does open.
func Check(dir string) (notes []string, err error) {
	found, err := inspectFolder(dir)
	if err == nil {
		err = found.damage()
	}
	if err != nil {
		return nil, explain(dir, err)
	}
	return found.notes(), nil
}

// CheckBackup is Check for what Backup wrote. It unpacks it into the system's temporary folder.
func CheckBackup(backup io.Reader) (notes []string, err error) {
	file, err := os.CreateTemp("", "lightsout-check-*.tmp")
	if err != nil {
		return nil, fmt.Errorf("unpack the backup: %w", err)
	}
	defer os.Remove(file.Name())
	if err := errors.Join(unpack(file, backup), file.Close()); err != nil {
		return nil, err
	}
	found, err := inspectBackup(file.Name())
	return found.notes(), err
}

// findings describe a file whose pages are sound. All the damage in them is of a kind that Repair handles.
type findings struct {
	// empty says that the file is missing, or has no store in it yet.
	empty bool
	// sum is what the checksum of the file's contents is, and hasChecksum says that the file stores one.
	sum         uint64
	hasChecksum bool
	wal         walScan

	lostHeader bool
	// altered says that some key or value is not what was written.
	altered         bool
	unreadableRooms []string
}

func (f findings) damage() error {
	switch {
	case f.lostHeader:
		return fmt.Errorf("%w (a header page of %s cannot be read, and the last commit may be lost with it)", errRepairable, FileName)
	case f.altered && f.hasChecksum:
		return fmt.Errorf("%w (the contents of %s do not match their checksum)", errRepairable, FileName)
	case f.altered:
		return fmt.Errorf("%w (a value in %s has been overwritten with zeros)", errRepairable, FileName)
	case len(f.unreadableRooms) > 0:
		return fmt.Errorf("%w (the log of room %s cannot be read)", errRepairable, f.unreadableRooms[0])
	}
	return f.wal.damage()
}

func (f findings) notes() (notes []string) {
	if !f.hasChecksum && !f.empty {
		notes = append(notes, "It has no checksum, since an older version wrote it last, so a changed value could go unnoticed.")
	}
	if f.wal.torn {
		notes = append(notes, "A crash left its last commit half written. That commit was never confirmed, and the next start drops it.")
	}
	return notes
}

func inspectFolder(dir string) (findings, error) {
	path := filepath.Join(dir, FileName)
	found := findings{empty: true, wal: scanWAL(nil, 0)}
	// Without a file to stat, opening it for writing either makes it or gives the better error.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		found, err = inspect(path, func() ([]byte, error) { return readWAL(dir) })
		if err != nil {
			return found, err
		}
	}
	if _, err := os.Stat(filepath.Join(dir, walName)); err == nil && found.empty {
		return found, fmt.Errorf("%w (%s is missing or empty, but %s shows that a store was here)", errDamaged, FileName, walName)
	}
	return found, nil
}

// inspectCopy gives an error for any damage in a copy of the store's file.
func inspectCopy(path string) (findings, error) {
	found, err := inspect(path, func() ([]byte, error) { return nil, nil })
	switch {
	case err != nil:
		return found, err
	case found.empty:
		return found, fmt.Errorf("%w (it is empty)", errDamaged)
	}
	return found, found.damage()
}

func inspectBackup(path string) (findings, error) {
	found, err := inspectCopy(path)
	if err != nil {
		return found, fmt.Errorf("the backup %w", err)
	}
	return found, nil
}

// inspect reads all of a file without changing it, and calls wal while it holds the file's lock. It gives
// an error for a file that is from a newer version, or damaged beyond repair.
func inspect(path string, wal func() ([]byte, error)) (found findings, err error) {
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, bolterrors.ErrTimeout) {
		return found, err
	} else if err != nil {
		return found, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	defer db.Close()
	zeroed, err := found.walkPages(path, db.Info().PageSize)
	if err != nil {
		return found, err
	}
	walData, err := wal()
	if err != nil {
		return found, err
	}
	// The pages are sound, so bbolt can read them now.
	err = db.View(func(tx *bolt.Tx) error {
		found.empty = isEmpty(tx)
		if found.empty {
			found.wal = scanWAL(nil, 0)
			return nil
		}
		if err := checkFormat(tx); err != nil {
			return err
		}
		return found.checkContents(&txn{tx: tx}, walData, zeroed)
	})
	return found, err
}

// walkPages also reports whether any value holds zeros that the first release cannot have written.
func (f *findings) walkPages(path string, pageSize int) (zeroed bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	walk := pageWalk{file: file, pageSize: uint64(pageSize), visit: func(in bucket, key, value []byte) {
		f.sum += digest(in, key, value)
		zeroed = zeroed || looksZeroed(in, value)
	}}
	f.lostHeader, err = walk.run(uint64(info.Size()))
	return zeroed, err
}

// looksZeroed stands in for the checksum in a file of the first release. That release stored only text
// as values and snapshots, and no long run of zeros among its entries.
func looksZeroed(in bucket, value []byte) bool {
	const expirySize, positionSize = 8, 16
	var run [64]byte
	switch in {
	case valueBucket:
		return bytes.IndexByte(value[min(len(value), expirySize):], 0) >= 0
	case snapshotBucket:
		return bytes.IndexByte(value[min(len(value), positionSize):], 0) >= 0
	case chunkBucket, journalBucket:
		return bytes.Contains(value, run[:])
	default:
		return false
	}
}

func (f *findings) checkContents(t *txn, walData []byte, zeroed bool) error {
	sequence := t.bucket(journalBucket).Sequence()
	f.wal = scanWAL(walData, sequence)
	f.altered = zeroed
	var stored checksum
	stored, f.hasChecksum = storedChecksum(t.tx)
	if f.hasChecksum {
		f.altered = stored.sum != f.sum || stored.sequence != sequence
		if !f.altered {
			return nil
		}
	}
	j, err := loadJournal(t, f.wal.live())
	if err != nil {
		return fmt.Errorf("%w (its journal cannot be read)", errDamaged)
	}
	for room := range t.scan(headBucket, nil, nil) {
		if _, _, err := j.history(t, string(room)); err != nil {
			f.unreadableRooms = append(f.unreadableRooms, string(room))
		}
	}
	return nil
}

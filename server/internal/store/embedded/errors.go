package embedded

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ncruces/go-sqlite3"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/lightsout/lightsout/server/internal/store"
)

var (
	// ErrLocked means that another process has the folder open.
	ErrLocked = errors.New("is in use by another process")

	errClosed  = errors.New("the store is closed")
	errNewer   = errors.New("was written by a newer version of lightsout")
	errDamaged = errors.New("is damaged")
	// errNoStore is the damage that Repair cannot help with.
	errNoStore = errors.New("is damaged, or is not a lightsout store")
	// errOlderDamaged is damage to the files of an older release.
	errOlderDamaged = errors.New("is damaged, or is not a lightsout store")
)

func isAny(err error, kinds ...error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// classify makes SQLite's and the system's errors match errDamaged or store.ErrFull, where they mean that.
func classify(err error) error {
	switch {
	case isAny(err, errDamaged, errNoStore, errOlderDamaged, store.ErrFull):
		return err
	case errors.Is(err, sqlite3.IOERR_DATA):
		return fmt.Errorf("%w (a page of %s does not match its checksum)", errDamaged, FileName)
	case isAny(err, sqlite3.CORRUPT, sqlite3.NOTADB):
		return fmt.Errorf("%w (%w)", errDamaged, err)
	case errors.Is(err, sqlite3.FULL), isAny(err, noSpaceErrors...):
		return store.Full(err)
	}
	return err
}

// explain turns a failure to use the folder into a line that says what to do.
func explain(dir string, err error) error {
	err = classify(err)
	switch {
	case isAny(err, ErrLocked, bolterrors.ErrTimeout), isAny(err, inUseErrors...):
		return fmt.Errorf("the data folder %s %w: stop that one, or choose another folder with --data", dir, ErrLocked)
	case errors.Is(err, errNewer):
		return fmt.Errorf("the store in %s %w: upgrade lightsout, or choose another folder with --data", dir, err)
	case errors.Is(err, errNoStore):
		return fmt.Errorf("the store in %s %w: restore a backup, or choose another folder with --data", dir, err)
	case errors.Is(err, errOlderDamaged):
		return fmt.Errorf("the store in %s %w: restore a backup, or run lightsout repair of the release that wrote it", dir, err)
	case errors.Is(err, errDamaged):
		return fmt.Errorf("the store in %s %w: restore a backup, or run lightsout repair --data %s to go on with what can be read",
			dir, err, dir)
	case errors.Is(err, store.ErrFull):
		return fmt.Errorf("the disk of the data folder %s is full: free some space, or choose another folder with --data", dir)
	default:
		return fmt.Errorf("cannot write to the data folder %s (%w): make it writable, or choose another folder with --data", dir, err)
	}
}

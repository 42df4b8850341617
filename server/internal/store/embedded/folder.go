package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// The files of a data folder.
const (
	// FileName is the store's own file.
	FileName = "lightsout.db"
	// SQLite keeps the newest commits in its log, and an index of those beside it.
	logName      = FileName + "-wal"
	logIndexName = FileName + "-shm"
	counterName  = "lightsout.commit"
	lockName     = "lightsout.lock"
	// olderLogName is the write-ahead file of formats 1 and 2.
	olderLogName = "lightsout.wal"
	// A scratch folder holds a file that is being built or copied.
	scratchPattern = "lightsout-*.tmp"
)

// companions belong to the store's file, and to no other that may take its name.
var companions = []string{logName, logIndexName, counterName, olderLogName}

// lockFolder makes the folder if need be, and keeps other processes out of it.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return tryLock(flock.New(filepath.Join(dir, lockName)))
}

// lockToRead is lockFolder that makes nothing. A folder without a lock file has no server.
func lockToRead(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
	if !exists(lock.Path()) {
		return lock, nil
	}
	return tryLock(lock)
}

func tryLock(lock *flock.Flock) (*flock.Flock, error) {
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = ErrLocked
	}
	return lock, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// kind is what a store's file is, by its first bytes.
type kind int

const (
	noFile kind = iota
	sqliteFile
	// otherFile is the bbolt file of an older release, or no store at all.
	otherFile
)

func kindOf(path string) (kind, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return noFile, nil
	} else if err != nil {
		return noFile, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 16))
	switch {
	case len(start) == 0:
		return noFile, err
	case bytes.Equal(start, []byte("SQLite format 3\x00")):
		return sqliteFile, nil
	}
	return otherFile, err
}

// kindIn is kindOf for a data folder, and refuses the remains of a store.
func kindIn(dir string) (kind, error) {
	found, err := kindOf(filepath.Join(dir, FileName))
	for _, name := range companions {
		if err == nil && found == noFile && exists(filepath.Join(dir, name)) {
			err = fmt.Errorf("%w (%s is missing or empty, but %s shows that a store was here)", errNoStore, FileName, name)
		}
	}
	return found, err
}

// withScratch lends a path for a store's file, in a folder of its own within dir.
func withScratch(dir string, use func(path string) error) error {
	scratch, err := os.MkdirTemp(dir, scratchPattern)
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return use(filepath.Join(scratch, FileName))
}

// removeScratch deletes what a crash left behind. The caller has the folder's lock.
func removeScratch(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), scratchPattern) // The pattern is valid.
	for _, name := range names {
		_ = os.RemoveAll(filepath.Join(dir, name)) // One that stays only takes space.
	}
}

func removeFiles(dir string, names ...string) error {
	for _, name := range names {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// tryToGrow writes as far into a new file as the log reaches. SQLite does not say why a write failed, unless the whole
// disk is full, so this finds a quota or a limit on file sizes.
func tryToGrow(dir string) error {
	log, err := os.Stat(filepath.Join(dir, logName))
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, scratchPattern)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	_, err = file.WriteAt(make([]byte, 8<<10), log.Size())
	return err
}

// install makes a finished file the folder's store, in one step that a crash cannot split.
func install(path, dir string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(path, filepath.Join(dir, FileName)); err != nil {
		return err
	}
	return errors.Join(giveToOwner(dir), syncFolder(dir))
}

// syncFolder makes a new file's name as durable as its contents.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // which cannot, and need not
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

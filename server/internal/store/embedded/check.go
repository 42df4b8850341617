package embedded

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/ncruces/go-sqlite3"

	"github.com/lightsout/lightsout/server/internal/store"
)

// RoomReader says why a history of today's format makes no room, or gives nil.
type RoomReader func(store.History) error

// Check reads all of the store in a folder that no server has open, and changes nothing in it. Its notes are sentences
// about a store that is sound.
func Check(dir string, readRoom RoomReader) (notes []string, err error) {
	lock, err := lockToRead(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	defer lock.Close()
	notes, err = checkFolder(dir, readRoom)
	if err != nil {
		return nil, explain(dir, err)
	}
	return notes, nil
}

// CheckBackup is Check for what Backup wrote. It needs a folder with room for the store.
func CheckBackup(backup io.Reader, scratch string, readRoom RoomReader) (notes []string, err error) {
	err = withScratch(scratch, func(path string) error {
		notes, err = unpack(backup, path, readRoom)
		return err
	})
	return notes, err
}

func checkFolder(dir string, readRoom RoomReader) (notes []string, err error) {
	path := filepath.Join(dir, FileName)
	found, err := kindIn(dir)
	switch {
	case err != nil || found == noFile:
		return nil, err
	case found == otherFile:
		_, notes, err = readOlder(path, &olderCopier{})
		return notes, err
	}
	return inspect(path, checkAll(readRoom))
}

// connectToInspect changes nothing, where a connection that may write would move the log into the file.
func connectToInspect(path, options string) (*conn, error) {
	if exists(filepath.Join(filepath.Dir(path), logName)) {
		return connect(path, forReading+options)
	}
	return connect(path, forReadingAlone+options)
}

// inspect looks at an SQLite file's format and at the log beside it, and makes further checks.
func inspect(path string, checks ...func(*conn) error) (notes []string, err error) {
	dir := filepath.Dir(path)
	hadLog := exists(filepath.Join(dir, logName))
	c, err := connectToInspect(path, "")
	if err != nil {
		return nil, classify(err)
	}
	defer c.close()
	err = c.transact(func() error {
		if err := checkFormat(c); err != nil {
			return err
		}
		if c.number("SELECT running FROM state") != 0 {
			note, err := judgeLog(dir, uint64(c.number("SELECT max(number) FROM journal")), hadLog)
			c.fail(err)
			if note != "" {
				notes = append(notes, note)
			}
		}
		for _, check := range checks {
			c.fail(check(c))
		}
		return nil
	})
	return notes, classify(err)
}

func checkFormat(c *conn) error {
	format := c.number("SELECT format FROM state")
	if errors.Is(c.err, sqlite3.ERROR) || c.err == nil && format < 1 {
		c.err = fmt.Errorf("%w (it has no format)", errNoStore)
	}
	if format > store.Format {
		return fmt.Errorf("%w (format %d, and this one reads up to %d)", errNewer, format, store.Format)
	}
	return c.err
}

// checkPages reads every page that is in use, which verifies its checksum.
func checkPages(c *conn) error { return checkWith(c, "quick_check") }

func checkWith(c *conn, pragma string) error {
	for row := range c.rows("PRAGMA " + pragma + "(1)") {
		if row.ColumnText(0) != "ok" {
			return fmt.Errorf("%w (%s fails SQLite's %s: %q)", errDamaged, FileName, pragma, row.ColumnText(0))
		}
	}
	for _, table := range sealedTables {
		if c.number("SELECT count(*) FROM "+table+" WHERE "+isUnsealed) > 0 {
			return fmt.Errorf("%w (a page of %s has been overwritten with zeros)", errDamaged, FileName)
		}
	}
	return nil
}

// The schema says what a seal is for.
var sealedTables = []string{"journal", "snapshots", "chunks", "items"}

const isUnsealed = "seal IS NOT 42"

// checkAll also compares SQLite's indexes with their tables, and reads every room. readRoom may be nil.
func checkAll(readRoom RoomReader) func(*conn) error {
	return func(c *conn) error {
		if err := checkWith(c, "integrity_check"); err != nil {
			return err
		}
		j := loadJournal(c)
		for _, room := range roomKeys(c) {
			if err := j.check(c, room, readRoom); err != nil {
				return fmt.Errorf("%w (room %s cannot be read: %w)", errDamaged, room, err)
			}
			if j.gapped[room] {
				return fmt.Errorf("%w (room %s lacks some entries)", errDamaged, room)
			}
		}
		return nil
	}
}

func (j *journal) check(c *conn, room string, readRoom RoomReader) error {
	history, _, err := j.history(c, room)
	if err != nil || readRoom == nil || isOutdated(c) {
		return err
	}
	return readRoom(history)
}

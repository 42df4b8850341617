package embedded

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Backup writes a copy of the store as of one commit, while it goes on serving. The copy is an SQLite file in gzip, and
// holds nothing that was deleted or has expired. The store is checked first. This needs as much free
// space in the folder as the store takes.
func (s *Store) Backup(w io.Writer) error {
	return withScratch(s.dir, func(path string) error {
		if err := s.copyTo(path); err != nil {
			s.options.Logger.Error("no backup was made", "error", err)
			return fmt.Errorf("no backup was made: %w", err)
		}
		return pack(path, w)
	})
}

// BackupOf writes what Backup would if this store held what another exports. It works in a scratch folder within dir.
func BackupOf(export func(store.Importer) error, dir string, w io.Writer) error {
	return withScratch(dir, func(path string) error {
		// What changed during the export has left its old bytes in the draft's free pages.
		draft := path + ".draft"
		err := build(draft, func(c *conn) error { return export(importer{c, newJournal()}) })
		if err == nil {
			err = copyLive(draft, path, time.Now().UnixMilli())
		}
		if err != nil {
			return fmt.Errorf("no backup was made: %w", err)
		}
		return pack(path, w)
	})
}

// importer fills a file that is being built.
type importer struct {
	conn    *conn
	journal *journal
}

func (i importer) Import(_ context.Context, room string, history store.History) error {
	i.journal.replaceRoom(i.conn, room, history, history.Head().Mark)
	return nil
}

func (i importer) Delete(_ context.Context, room string) error {
	i.journal.deleteRoom(i.conn, room)
	return nil
}

func (i importer) Commit(_ context.Context, change store.Change) error {
	applyChange(i.conn, change, time.Now().UnixMilli())
	return nil
}

func (s *Store) copyTo(path string) error {
	// A new connection has no page in its cache, and so meets any damage that the disk has.
	live, err := connect(filepath.Join(s.dir, FileName), forReading)
	if err == nil {
		err = s.transact(live, func() error { return checkPages(live) })
		_ = live.close() // It has only read.
	}
	if err != nil {
		return s.stopIfDamaged(err)
	}
	return copyLive(filepath.Join(s.dir, FileName), path, s.Now())
}

func copyLive(from, to string, now int64) error {
	return classify(build(to, func(c *conn) error {
		c.run("ATTACH ? AS live", uriOf(from)+"?"+forReading)
		copyLiveRows(c, now)
		return nil
	}))
}

// copyLiveRows does the work of VACUUM INTO. That would also copy the rows that only wait to be removed, and in a
// large file leaves pages without a checksum.
func copyLiveRows(c *conn, now int64) {
	c.write("UPDATE main.state SET (format, converting) = (SELECT format, converting FROM live.state)")
	for _, table := range []string{"rooms", "snapshots", "chunks", "members"} {
		c.write("INSERT INTO main." + table + " SELECT * FROM live." + table)
	}
	c.write("INSERT INTO main.items SELECT * FROM live.items WHERE expiry = 0 OR expiry > ?", now)
	j := loadJournalFrom(c, "live.journal")
	j.foldAll(c)
	j.append(c, nil)
}

func pack(path string, w io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	if _, err := io.Copy(zipped, file); err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return zipped.Close()
}

// Restore makes a store in a folder that has none, from what Backup wrote in any release. It leaves no store behind
// if the backup is damaged or from a newer version.
func Restore(dir string, backup io.Reader) error {
	occupied := fmt.Errorf("%s already holds a store: move its files away first, or choose another folder with --data", dir)
	if exists(filepath.Join(dir, FileName)) {
		return occupied
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return explain(dir, err)
	}
	return withScratch(dir, func(path string) error {
		if _, err := unpack(backup, path, nil); err != nil {
			return err
		}
		lock, err := lockFolder(dir)
		if err != nil {
			return explain(dir, err)
		}
		defer lock.Close()
		if exists(filepath.Join(dir, FileName)) {
			return occupied
		}
		// They belong to a store that was moved away.
		err = removeFiles(dir, companions...)
		if err == nil {
			err = install(path, dir)
		}
		if err != nil {
			return explain(dir, err)
		}
		return nil
	})
}

// unpack copies the store's file out of a backup, and fails unless it is sound.
func unpack(backup io.Reader, path string, readRoom RoomReader) (notes []string, err error) {
	unzipped, err := gzip.NewReader(backup)
	if err != nil {
		return nil, fmt.Errorf("this is not a lightsout backup: %w", err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("unpack the backup: %w", err)
	}
	size, err := io.Copy(file, unzipped)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("unpack the backup: %w", err)
	}
	if size == 0 {
		return nil, errors.New("this is not a lightsout backup: it is empty")
	}
	notes, err = checkFolder(filepath.Dir(path), readRoom)
	if err != nil {
		return nil, fmt.Errorf("the backup %w", err)
	}
	return notes, nil
}

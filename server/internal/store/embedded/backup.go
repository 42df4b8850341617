package embedded

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
	return classify(build(path, func(c *conn) error {
		c.run("ATTACH ? AS live", uriOf(filepath.Join(s.dir, FileName))+"?"+forReading)
		copyLiveRows(c, s.Now())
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

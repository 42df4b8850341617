package embedded

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const spoolPattern = "backup-*.tmp"

// removeSpools deletes the copies that a crash during a backup left behind.
func removeSpools(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), spoolPattern) // The pattern is valid.
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name)) // One that stays only takes space.
	}
}

// Backup writes a copy of the store as of one commit, while it goes on serving. The copy is the store's
// file in gzip, whose checksum lets Restore refuse one that is damaged or cut short. It checks the copy before
// it writes any of it, and needs as much free space in the folder as the file takes.
func (s *Store) Backup(w io.Writer) error {
	// Any change makes bbolt take over what the write-ahead file holds.
	if err := s.do(context.Background(), func(_ *writer, t *txn) error { t.changed = true; return nil }); err != nil {
		return fmt.Errorf("back up the store: %w", err)
	}
	// An open transaction keeps pages from being reused, so a slow reader gets a spooled copy instead.
	spool, err := os.CreateTemp(s.dir, spoolPattern)
	if err != nil {
		return fmt.Errorf("back up the store: %w", err)
	}
	defer os.Remove(spool.Name())
	defer spool.Close()

	var size int64
	if err := s.view(func(t *txn) (err error) { size, err = t.tx.WriteTo(spool); return err }); err != nil {
		return fmt.Errorf("back up the store: %w", err)
	}
	if _, err := inspectCopy(spool.Name()); err != nil {
		err = explain(s.dir, err)
		s.options.Logger.Error("no backup was made", "error", err)
		return fmt.Errorf("no backup was made: %w", err)
	}
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	if _, err := io.Copy(zipped, io.NewSectionReader(spool, 0, size)); err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return zipped.Close()
}

// Restore makes a store in a folder that has none, from what Backup wrote. It leaves no store behind
// if the backup is damaged or from a newer version.
func Restore(dir string, backup io.Reader) error {
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s already holds a store: move %s and any %s away first, or choose another folder with --data", dir, FileName,
			walName)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return explain(dir, err)
	}
	file, err := os.CreateTemp(dir, "restore-*.tmp")
	if err != nil {
		return explain(dir, err)
	}
	defer os.Remove(file.Name())

	if err := errors.Join(unpack(file, backup), file.Sync(), file.Close()); err != nil {
		return err
	}
	if _, err := inspectBackup(file.Name()); err != nil {
		return err
	}
	// A write-ahead file here belongs to the store that was moved away.
	if err := os.Remove(filepath.Join(dir, walName)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return explain(dir, err)
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return explain(dir, err)
	}
	return errors.Join(giveToOwner(dir), syncFolder(dir))
}

// unpack copies the store's file out of a backup, and fails unless the backup is whole.
func unpack(to io.Writer, backup io.Reader) error {
	unzipped, err := gzip.NewReader(backup)
	if err != nil {
		return fmt.Errorf("this is not a lightsout backup: %w", err)
	}
	size, err := io.Copy(to, unzipped)
	if err != nil {
		return fmt.Errorf("unpack the backup: %w", err)
	}
	if size == 0 {
		return errors.New("this is not a lightsout backup: it is empty")
	}
	return nil
}

// exportBatch is the most values or members that Export puts in one change.
const exportBatch = 128

// Export copies the whole store into another as it is, even if outdated, and gives the number of rooms.
// Commits wait until it is done.
func (s *Store) Export(ctx context.Context, to store.Importer) (rooms int, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	err = s.view(func(t *txn) error {
		for room := range t.scan(headBucket, nil, nil) {
			history, _, err := s.journal.history(t, string(room))
			if err != nil {
				return err
			}
			if err := to.Import(ctx, string(room), history); err != nil {
				return err
			}
			rooms++
		}
		return s.exportTable(ctx, t, to)
	})
	return rooms, err
}

func (s *Store) exportTable(ctx context.Context, t *txn, to store.Importer) error {
	var change store.Change
	sendFrom := func(size int) error {
		if len(change.Put)+len(change.Add) < size {
			return nil
		}
		full := change
		change = store.Change{}
		return to.Commit(ctx, full)
	}
	for key, stored := range t.scan(valueBucket, nil, nil) {
		expiry, value := splitValue(stored)
		put := store.Put{Key: string(key), Value: bytes.Clone(value)}
		if expiry != 0 {
			put.TTL = time.Duration(expiry-s.Now()) * time.Millisecond
			if put.TTL <= 0 {
				continue
			}
		}
		change.Put = append(change.Put, put)
		if err := sendFrom(exportBatch); err != nil {
			return err
		}
	}
	for key := range t.scan(orderBucket, nil, nil) {
		name, _, _ := bytes.Cut(key, []byte{0})
		change.Add = append(change.Add, indexOf(t, string(name)).member(key))
		if err := sendFrom(exportBatch); err != nil {
			return err
		}
	}
	return sendFrom(1)
}

package embedded

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/ncruces/go-sqlite3"

	"github.com/lightsout/lightsout/server/internal/store"
)

// readerCount lets a long count of an index hold up few other reads.
const readerCount = 4

// Open opens the store in a folder, and makes both if they are missing. It reads the whole store first, and refuses a
// damaged one without changing it. The files of an older release are replaced. Its errors are one line that says what to do.
func Open(dir string, options store.Options) (*Store, error) {
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	s := &Store{
		dir: dir, options: options.WithDefaults(), lock: lock,
		readers: make(chan *conn, readerCount),
		queue:   queue{wake: make(chan struct{}, 1)},
		signals: make(chan signal, maxSignals),
		logs:    map[string]*roomLog{},
		stop:    make(chan struct{}),
	}
	w := &writer{Store: s}
	removeScratch(dir)
	err = s.prepareFile()
	if err == nil {
		err = w.start()
	}
	if err != nil {
		_ = s.release(len(s.readers)) // The first error is the one that explains.
		return nil, explain(dir, err)
	}
	s.close = sync.OnceValue(w.shutDown)
	s.workers.Go(w.run)
	s.workers.Go(s.relaySignals)
	return s, nil
}

// OpenToCopy is Open that leaves the files of an older release as they are, so that the release can still serve them.
// What is written to such a store is lost when it is closed.
func OpenToCopy(dir string, options store.Options) (*Store, error) {
	if found, _ := kindIn(dir); found != otherFile { // Open reports the error.
		return Open(dir, options)
	}
	scratch, err := os.MkdirTemp(dir, scratchPattern)
	if err != nil {
		return nil, explain(dir, err)
	}
	if _, err := copyOlder(filepath.Join(dir, FileName), filepath.Join(scratch, FileName)); err != nil {
		return nil, errors.Join(explain(dir, err), os.RemoveAll(scratch))
	}
	s, err := Open(scratch, options)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	closeCopy := s.close
	s.close = func() error { return errors.Join(closeCopy(), os.RemoveAll(scratch)) }
	return s, nil
}

// prepareFile leaves the folder with a sound SQLite file.
func (s *Store) prepareFile() error {
	found, err := kindIn(s.dir)
	if err != nil {
		return err
	}
	var notes []string
	switch found {
	case noFile:
		err = withScratch(s.dir, func(path string) error {
			if err := build(path, func(*conn) error { return nil }); err != nil {
				return err
			}
			return install(path, s.dir)
		})
	case otherFile:
		s.options.Logger.Info("moving the store of an older release to SQLite", "folder", s.dir)
		notes, err = replaceOlder(s.dir)
	case sqliteFile:
		notes, err = inspect(filepath.Join(s.dir, FileName), checkPages)
	}
	for _, note := range notes {
		s.options.Logger.Warn("about the store: "+note, "folder", s.dir)
	}
	if err != nil {
		return err
	}
	return removeFiles(s.dir, olderLogName)
}

// start connects, and marks the store as running in its file. From then on a missing log is noticed.
func (w *writer) start() (err error) {
	path := filepath.Join(w.dir, FileName)
	w.conn, err = connect(path, forWriting+"&_pragma=journal_mode(wal)")
	if err != nil {
		return err
	}
	if err := w.readJournal(); err != nil {
		return err
	}
	w.counter, err = createCounter(w.dir, w.journal.last)
	if err != nil {
		return err
	}
	if err := w.write(func() { w.conn.write("UPDATE state SET running = TRUE") }); err != nil {
		return err
	}
	if err := w.emptyLog(); err != nil {
		return err
	}
	for range readerCount {
		reader, err := connect(path, forReading)
		if err != nil {
			return err
		}
		w.readers <- reader
	}
	return giveToOwner(w.dir)
}

func (w *writer) shutDown() error {
	w.queue.close()
	close(w.stop)
	w.workers.Wait()
	w.writing.Lock()
	defer w.writing.Unlock()
	unclean := w.write(func() {
		w.journal.foldAll(w.conn)
		w.conn.write("UPDATE state SET running = FALSE")
	})
	if unclean == nil {
		unclean = w.emptyLog()
	}
	if unclean == nil {
		// Windows cannot remove a file that is open.
		unclean = errors.Join(w.counter.file.Close(), removeFiles(w.dir, counterName))
	}
	if unclean != nil && w.broken.Load() == nil {
		w.options.Logger.Warn("the store did not stop cleanly, so keep all of its files together", "error", unclean)
	}
	if err := w.release(readerCount); err != nil {
		return fmt.Errorf("close the store: %w", err)
	}
	return nil
}

// release waits for that many readers, and closes whatever is open.
func (s *Store) release(readers int) (err error) {
	damaged := s.broken.Swap(&errClosed) != nil
	for range readers {
		err = errors.Join(err, (<-s.readers).close())
	}
	close(s.readers)
	if s.conn != nil {
		// The last connection to close moves the log into the file, which must not happen to a damaged one.
		_, configErr := s.conn.db.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, damaged)
		err = errors.Join(err, configErr, s.conn.close())
	}
	if s.counter != nil {
		_ = s.counter.file.Close() // A clean stop has done so already.
	}
	return errors.Join(err, s.lock.Unlock())
}

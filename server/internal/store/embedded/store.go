// Package embedded is the store of a single node: a bbolt file in a folder.
//
// One writer commits whatever all rooms have queued as one record of a journal, so that a commit costs
// the same however many rooms take part. The newest records are in a write-ahead file beside it.
// Once the journal is long, it is folded into each room's own data, a few rooms a commit, which bounds
// the file and the memory that the journal takes.
package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"github.com/lightsout/lightsout/server/internal/store"
)

var errClosed = errors.New("the store is closed")

// Store implements store.Store.
type Store struct {
	db      *bolt.DB
	dir     string
	options store.Options

	queue   queue
	signals chan signal
	// writeErr is set while the disk refuses writes, and broken for good once the file is found damaged.
	writeErr, broken atomic.Pointer[error]
	// locksHeld says that a panic left bbolt's locks held, so that closing it would hang.
	locksHeld atomic.Bool
	// newestCommit numbers this process's last bbolt commit.
	newestCommit atomic.Uint64
	// sumAtOpening is the checksum of the contents that Open found.
	sumAtOpening uint64

	// writing is held from the start of a transaction until memory agrees with the file again.
	writing sync.Mutex
	journal *journal
	wal     *wal

	logsMu sync.Mutex
	logs   map[string]*roomLog

	stop    chan struct{}
	workers sync.WaitGroup
	close   func() error
}

var _ store.Store = (*Store)(nil)

// Open opens the store in a folder, and makes both if they are missing. It reads the whole store first,
// and refuses a damaged one without changing it. Its errors are one line that says what to do.
func Open(dir string, options store.Options) (*Store, error) {
	found, err := inspectFolder(dir)
	if err == nil {
		err = found.damage()
	}
	if err != nil {
		return nil, explain(dir, err)
	}
	db, err := openFile(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		db:           db,
		dir:          dir,
		sumAtOpening: found.sum,
		options:      options.WithDefaults(),
		queue:        queue{wake: make(chan struct{}, 1)},
		signals:      make(chan signal, maxSignals),
		logs:         map[string]*roomLog{},
		stop:         make(chan struct{}),
	}
	if err := s.startWAL(); err != nil {
		return nil, errors.Join(explain(dir, err), db.Close())
	}
	if err := errors.Join(s.readJournal(), giveToOwner(dir)); err != nil {
		return nil, errors.Join(explain(dir, err), s.wal.close(), db.Close())
	}
	removeSpools(dir)
	s.close = sync.OnceValue(s.shutDown)
	s.workers.Go((&writer{Store: s}).run)
	s.workers.Go(s.relaySignals)
	return s, nil
}

// startWAL reads the write-ahead file anew, since another process may have had the folder between the
// inspection and this one's lock.
func (s *Store) startWAL() error {
	data, err := readWAL(s.dir)
	if err != nil {
		return err
	}
	return s.view(func(t *txn) (err error) {
		scan := scanWAL(data, t.bucket(journalBucket).Sequence())
		if err := scan.damage(); err != nil {
			return err
		}
		if scan.torn {
			s.options.Logger.Warn("dropped a commit that a crash left half written, and that was never confirmed", "file", walName,
				"offset", scan.end)
		}
		s.wal, err = openWAL(s.dir, scan)
		return err
	})
}

// Nodes lists this node, since no other can open the file.
func (s *Store) Nodes(context.Context) ([]store.Node, error) {
	return []store.Node{s.options.Node}, nil
}

// Now is Options.Clock in Unix ms.
func (s *Store) Now() int64 { return s.options.Clock().UnixMilli() }

// Err is the reason why writes fail: until the disk has room again, or for good if the file is damaged.
func (s *Store) Err() error {
	if err := cmp.Or(s.broken.Load(), s.writeErr.Load()); err != nil {
		return *err
	}
	return nil
}

// Close stores what is queued and releases the folder.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.queue.close()
	close(s.stop)
	s.workers.Wait()
	s.writeErr.Store(&errClosed)

	// Commits leave out the list of free pages. Writing it once spares bbolt a scan at the next start.
	s.db.NoFreelistSync = false
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.update(func(t *txn) error { absorb(t, s.wal); return nil }); err == nil {
		s.wal.rewind()
	} else if s.broken.Load() == nil {
		s.options.Logger.Warn("the next start will have to scan the store", "error", err)
	}
	err := s.wal.close()
	if !s.locksHeld.Load() {
		err = errors.Join(err, s.db.Close())
	}
	if err != nil {
		return fmt.Errorf("close the store: %w", err)
	}
	return nil
}

// Package embedded is the store of a single node: a bbolt file in a folder.
//
// One writer commits whatever all rooms have queued as one record of a journal, so that a commit costs
// the same however many rooms take part. The newest records are in a write-ahead file beside it.
// Once the journal is long, it is folded into each room's own data, a few rooms a commit, which bounds
// both the file and the work of starting up.
package embedded

import (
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
	trouble atomic.Pointer[error]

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

// Open opens the store in a folder, and makes both if they are missing. Its errors are one line that
// says what to do.
func Open(dir string, options store.Options) (*Store, error) {
	db, err := openFile(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		db:      db,
		dir:     dir,
		options: options.WithDefaults(),
		queue:   queue{wake: make(chan struct{}, 1)},
		signals: make(chan signal, maxSignals),
		logs:    map[string]*roomLog{},
		stop:    make(chan struct{}),
	}
	err = s.view(func(t *txn) (err error) {
		s.wal, err = openWAL(dir, t.bucket(journalBucket).Sequence())
		return err
	})
	if err != nil {
		return nil, errors.Join(explain(dir, err), db.Close())
	}
	if err := s.readJournal(); err != nil {
		return nil, errors.Join(explain(dir, err), s.wal.close(), db.Close())
	}
	s.close = sync.OnceValue(s.shutDown)
	s.workers.Go((&writer{Store: s}).run)
	s.workers.Go(s.relaySignals)
	return s, nil
}

// Nodes lists this node, since no other can open the file.
func (s *Store) Nodes(context.Context) ([]store.Node, error) {
	return []store.Node{s.options.Node}, nil
}

// Now is Options.Clock in Unix ms.
func (s *Store) Now() int64 { return s.options.Clock().UnixMilli() }

// Err is the reason why writes fail, until the disk has room again.
func (s *Store) Err() error {
	if err := s.trouble.Load(); err != nil {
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
	s.trouble.Store(&errClosed)

	// Commits leave out the list of free pages. Writing it once spares the next start a scan of the file.
	s.db.NoFreelistSync = false
	s.writing.Lock()
	defer s.writing.Unlock()
	err := s.db.Update(func(tx *bolt.Tx) error {
		t := txn{tx: tx}
		absorb(&t, s.wal)
		return t.err
	})
	if err != nil {
		s.options.Logger.Warn("the next start will have to scan the store", "error", err)
	} else {
		s.wal.rewind()
	}
	if err := errors.Join(s.wal.close(), s.db.Close()); err != nil {
		return fmt.Errorf("close the store: %w", err)
	}
	return nil
}

// view runs a read against the newest commit.
func (s *Store) view(read func(*txn) error) error {
	return s.db.View(func(tx *bolt.Tx) error { return read(&txn{tx: tx}) })
}

// Package embedded is the store of a single node: an SQLite file in a folder.
//
// One writer commits whatever all rooms have queued as one row of a journal, so that a commit costs the same however
// many rooms take part. The journal is later folded into each room's own rows, a few rooms a commit.
package embedded

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Store implements store.Store.
type Store struct {
	dir     string
	options store.Options
	lock    *flock.Flock
	// readers holds the connections that are free to read the table.
	readers chan *conn

	queue   queue
	signals chan signal
	// writeErr is set while the disk refuses writes, and broken for good once the file is found damaged or is closed.
	writeErr, broken atomic.Pointer[error]

	// writing is held from the start of a transaction on conn until memory agrees with the file again.
	writing sync.Mutex
	conn    *conn
	journal *journal
	counter *counter

	logsMu sync.Mutex
	logs   map[string]*roomLog

	stop    chan struct{}
	workers sync.WaitGroup
	close   func() error
}

var _ store.Store = (*Store)(nil)

// Nodes lists this node, since no other can open the file.
func (s *Store) Nodes(context.Context) ([]store.Node, error) {
	return []store.Node{s.options.Node}, nil
}

// Tell has nobody to tell.
func (s *Store) Tell(uint64, []byte) {}

// Size counts the file's pages that are in use.
func (s *Store) Size(context.Context) (size store.Size, err error) {
	err = s.read(func(c *conn) error {
		size.Used = (c.number("PRAGMA page_count") - c.number("PRAGMA freelist_count")) * c.number("PRAGMA page_size")
		return nil
	})
	return size, err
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

// read runs a transaction that sees the newest commit, and waits for no writer.
func (s *Store) read(run func(*conn) error) error {
	c, open := <-s.readers
	if !open {
		return errClosed
	}
	defer func() { s.readers <- c }()
	return s.transact(c, func() error { return run(c) })
}

func (s *Store) transact(c *conn, run func() error) error {
	if broken := s.broken.Load(); broken != nil {
		return *broken
	}
	return s.stopIfDamaged(c.transact(run))
}

func (s *Store) stopIfDamaged(err error) error {
	if err == nil {
		return nil
	}
	err = classify(err)
	if errors.Is(err, errDamaged) {
		return s.stopForGood(err)
	}
	return err
}

// stopForGood makes every later call fail, since a write to a damaged file could spread the damage.
func (s *Store) stopForGood(cause error) error {
	if err := explain(s.dir, cause); s.broken.CompareAndSwap(nil, &err) {
		s.options.Logger.Error("the store has stopped", "error", err)
	}
	return *s.broken.Load()
}

// readJournal sets the journal in memory to that of the file. The caller holds s.writing.
func (s *Store) readJournal() error {
	var read *journal
	err := s.transact(s.conn, func() error {
		read = loadJournal(s.conn)
		return nil
	})
	if err == nil {
		s.journal = read
	}
	return err
}

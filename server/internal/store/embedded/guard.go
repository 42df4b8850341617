package embedded

import (
	"fmt"
	"runtime/debug"
)

// view runs a read against the newest commit.
func (s *Store) view(read func(*txn) error) error { return s.guarded(false, read) }

// update commits what change did, unless it gives an error. The caller holds s.writing.
func (s *Store) update(change func(*txn) error) error {
	return s.guarded(true, func(t *txn) error {
		if err := change(t); err != nil {
			return err
		}
		t.writeChecksum(s.sumAtOpening)
		if t.err != nil {
			return t.err
		}
		id := uint64(t.tx.ID())
		if err := t.tx.Commit(); err != nil {
			return err
		}
		s.newestCommit.Store(id)
		return nil
	})
}

// guarded runs a bbolt transaction. On a damaged page bbolt panics or faults, and that stops the store
// and not the process.
//
// It does not use DB.Update, which after a panic scans the file on another goroutine and panics there.
func (s *Store) guarded(writable bool, run func(*txn) error) (err error) {
	if broken := s.broken.Load(); broken != nil {
		return *broken
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	released := false
	defer func() {
		if cause := recover(); cause != nil {
			if !released {
				s.locksHeld.Store(true)
			}
			s.options.Logger.Debug("a transaction failed", "stack", string(debug.Stack()))
			err = s.stopForGood(fmt.Errorf("%w (%v)", errDamaged, cause))
		}
	}()
	newest := s.newestCommit.Load()
	tx, err := s.db.Begin(writable)
	if err != nil {
		return err
	}
	defer func() {
		_ = tx.Rollback() // It has nothing to do after a commit.
		released = true
	}()
	if baseOf(tx) < newest {
		return s.stopForGood(fmt.Errorf("%w (the newest header page of %s has been overwritten)", errDamaged, FileName))
	}
	return run(&txn{tx: tx})
}

// stopForGood makes every later call fail, since a write to a damaged file could spread the damage.
func (s *Store) stopForGood(cause error) error {
	if err := explain(s.dir, cause); s.broken.CompareAndSwap(nil, &err) {
		s.options.Logger.Error("the store has stopped", "error", err)
	}
	return *s.broken.Load()
}

package embedded

import (
	"context"
	"fmt"

	"github.com/lightsout/lightsout/server/internal/store"
)

// Create implements store.Rooms.
func (s *Store) Create(ctx context.Context, room string, first []byte) error {
	if err := store.CheckName(room); err != nil {
		return err
	}
	return s.do(ctx, func(w *writer) error {
		if _, exists := w.journal.headOf(w.conn, room); exists {
			return store.ErrExists
		}
		entry := head{}.next(first, s.Now())
		w.journal.replaceRoom(w.conn, room, store.History{Entries: []store.Entry{entry}, At: entry.At}, entry.Mark)
		return nil
	})
}

// Follow implements store.Rooms.
func (s *Store) Follow(ctx context.Context, room string, follower store.Follower) (store.Log, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	log := &roomLog{store: s, room: room, follower: follower}
	// The writer's first delivery waits here until the history has been given.
	log.delivering.Lock()
	defer log.delivering.Unlock()
	history, err := s.attach(log)
	if err != nil {
		return nil, err
	}
	history.Replay(follower)
	return log, nil
}

// attach reads a room and subscribes to it between two commits, so that no entry is missed or repeated.
func (s *Store) attach(log *roomLog) (store.History, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	history, newest, err := s.history(log.room)
	if err != nil {
		return history, err
	}
	log.born = newest.born
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	if old := s.logs[log.room]; old != nil && !old.ended.Load() {
		return history, fmt.Errorf("%w: the room is already followed", store.ErrInvalid)
	}
	s.logs[log.room] = log
	return history, nil
}

// history reads a room as of the newest commit. The caller holds s.writing.
func (s *Store) history(room string) (history store.History, newest head, err error) {
	err = s.transact(s.conn, func() (err error) {
		history, newest, err = s.journal.history(s.conn, room)
		return err
	})
	return history, newest, err
}

func (s *Store) logOf(room string) *roomLog {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	return s.logs[room]
}

// Delete implements store.Rooms.
func (s *Store) Delete(ctx context.Context, room string) error {
	return s.do(ctx, func(w *writer) error {
		if _, exists := w.journal.headOf(w.conn, room); !exists {
			return nil
		}
		w.journal.deleteRoom(w.conn, room)
		if log := s.logOf(room); log != nil {
			w.failed = append(w.failed, log)
		}
		return nil
	})
}

func (j *journal) checkpoint(c *conn, room string, at store.Position, snapshot []byte) error {
	history, newest, err := j.history(c, room)
	if err != nil {
		return err
	}
	if at.Seq < history.Base.Seq || at == history.Base {
		return nil
	}
	covered := at.Seq - history.Base.Seq
	if covered == 0 || at.Seq > newest.Seq || history.Entries[covered-1].Position != at {
		return store.ErrDiverged
	}
	history.Snapshot, history.Base, history.Entries = snapshot, at, history.Entries[covered:]
	j.replaceRoom(c, room, history, newest.born)
	return nil
}

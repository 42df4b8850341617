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
	return s.do(ctx, func(w *writer, t *txn) error {
		if _, exists := w.journal.headOf(t, room); exists {
			return store.ErrExists
		}
		entry := head{}.next(first, s.Now())
		w.journal.writeRoom(t, room, head{Position: entry.Position, at: entry.At, born: entry.Mark}, appendEntry(nil, entry))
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
func (s *Store) attach(log *roomLog) (history store.History, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	err = s.view(func(t *txn) error {
		var newest head
		history, newest, err = s.journal.history(t, log.room)
		log.born = newest.born
		return err
	})
	if err != nil {
		return history, err
	}
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	if old := s.logs[log.room]; old != nil && !old.ended.Load() {
		return history, fmt.Errorf("%w: the room is already followed", store.ErrInvalid)
	}
	s.logs[log.room] = log
	return history, nil
}

func (s *Store) logOf(room string) *roomLog {
	s.logsMu.Lock()
	defer s.logsMu.Unlock()
	return s.logs[room]
}

// Delete implements store.Rooms.
func (s *Store) Delete(ctx context.Context, room string) error {
	return s.do(ctx, func(w *writer, t *txn) error {
		if _, exists := w.journal.headOf(t, room); !exists {
			return nil
		}
		deleteRoom(t, room)
		delete(w.journal.tails, room)
		if log := s.logOf(room); log != nil {
			w.failed = append(w.failed, log)
		}
		return nil
	})
}

func (j *journal) checkpoint(t *txn, room string, at store.Position, snapshot []byte) error {
	history, newest, err := j.history(t, room)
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
	var rest []byte
	for _, entry := range history.Entries[covered:] {
		rest = appendEntry(rest, entry)
	}
	t.put(snapshotBucket, []byte(room), append(appendNumbers(nil, at.Seq, at.Mark), snapshot...))
	deleteChunks(t, room)
	j.writeRoom(t, room, newest, rest)
	return nil
}

func deleteRoom(t *txn, room string) {
	t.delete(headBucket, []byte(room))
	t.delete(snapshotBucket, []byte(room))
	deleteChunks(t, room)
}

func deleteChunks(t *txn, room string) {
	t.deleteWhile(chunkBucket, prefixOf(room), func([]byte) bool { return true })
}

func damagedRoom(room string) error {
	return fmt.Errorf("the log of room %s %w", room, errDamaged)
}

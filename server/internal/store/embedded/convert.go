package embedded

import (
	"context"
	"strconv"

	"github.com/lightsout/lightsout/server/internal/store"
)

// convertingKey is in the meta bucket from the beginning of a conversion to its end.
const convertingKey = "converting"

var _ store.Convertible = (*Store)(nil)

// Outdated implements store.Convertible.
func (s *Store) Outdated(context.Context) (outdated bool, err error) {
	err = s.view(func(t *txn) error {
		outdated = storedFormat(t) < store.Format || t.get(metaBucket, []byte(convertingKey)) != nil
		return nil
	})
	return outdated, err
}

// BeginConversion implements store.Convertible. No older node can be alive, since this one has the folder's lock.
func (s *Store) BeginConversion(ctx context.Context) error {
	return s.do(ctx, func(_ *writer, t *txn) error {
		if storedFormat(t) < store.Format {
			t.put(metaBucket, []byte(formatKey), []byte(strconv.Itoa(store.Format)))
			t.put(metaBucket, []byte(convertingKey), []byte("1"))
		}
		return nil
	})
}

// EndConversion implements store.Convertible.
func (s *Store) EndConversion(ctx context.Context) error {
	return s.do(ctx, func(_ *writer, t *txn) error {
		t.delete(metaBucket, []byte(convertingKey))
		return nil
	})
}

// RoomKeys implements store.Convertible.
func (s *Store) RoomKeys(context.Context) (rooms []string, err error) {
	err = s.view(func(t *txn) error {
		for room := range t.scan(headBucket, nil, nil) {
			rooms = append(rooms, string(room))
		}
		return nil
	})
	return rooms, err
}

// History implements store.Convertible. Open has already refused a store with a damaged log.
func (s *Store) History(_ context.Context, room string) (history store.History, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	err = s.view(func(t *txn) error {
		history, _, err = s.journal.history(t, room)
		return err
	})
	return history, err
}

// Replace implements store.Convertible.
func (s *Store) Replace(ctx context.Context, room string, at store.Position, snapshot []byte) error {
	return s.do(ctx, func(w *writer, t *txn) error {
		newest, exists := w.journal.headOf(t, room)
		if !exists || newest.Position != at {
			return store.ErrDiverged
		}
		t.put(snapshotBucket, []byte(room), append(appendNumbers(nil, at.Seq, at.Mark), snapshot...))
		deleteChunks(t, room)
		w.journal.writeRoom(t, room, newest, nil)
		return nil
	})
}

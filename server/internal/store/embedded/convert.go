package embedded

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/store"
)

var _ store.Convertible = (*Store)(nil)

func isOutdated(c *conn) bool {
	return c.number("SELECT format < ? OR converting FROM state", store.Format) != 0
}

// Outdated implements store.Convertible.
func (s *Store) Outdated(context.Context) (outdated bool, err error) {
	err = s.read(func(c *conn) error {
		outdated = isOutdated(c)
		return nil
	})
	return outdated, err
}

// BeginConversion implements store.Convertible. No older node can be alive, since this one has the folder's lock.
func (s *Store) BeginConversion(ctx context.Context) error {
	return s.do(ctx, func(w *writer) error {
		w.conn.write("UPDATE state SET format = ?1, converting = TRUE WHERE format < ?1", store.Format)
		return nil
	})
}

// EndConversion implements store.Convertible.
func (s *Store) EndConversion(ctx context.Context) error {
	return s.do(ctx, func(w *writer) error {
		w.conn.write("UPDATE state SET converting = FALSE")
		return nil
	})
}

// RoomKeys implements store.Convertible.
func (s *Store) RoomKeys(context.Context) (rooms []string, err error) {
	err = s.read(func(c *conn) error {
		rooms = roomKeys(c)
		return nil
	})
	return rooms, err
}

// History implements store.Convertible.
func (s *Store) History(_ context.Context, room string) (history store.History, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	history, _, err = s.history(room)
	return history, err
}

// Replace implements store.Convertible.
func (s *Store) Replace(ctx context.Context, room string, at store.Position, snapshot []byte) error {
	return s.do(ctx, func(w *writer) error {
		newest, exists := w.journal.headOf(w.conn, room)
		if !exists || newest.Position != at {
			return store.ErrDiverged
		}
		w.journal.replaceRoom(w.conn, room, store.History{Snapshot: snapshot, Base: at, At: newest.at}, newest.born)
		return nil
	})
}

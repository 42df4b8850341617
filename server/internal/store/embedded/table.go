package embedded

import (
	"bytes"
	"context"
	"strconv"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// expiriesPerCommit keeps a commit that removes expired values about as quick as any other.
const expiriesPerCommit = 64

// Get implements store.Table.
func (s *Store) Get(_ context.Context, keys ...string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	now := s.Now()
	return values, s.read(func(c *conn) error {
		for i, key := range keys {
			values[i] = liveValue(c, key, now)
		}
		return nil
	})
}

// Commit implements store.Table.
func (s *Store) Commit(ctx context.Context, change store.Change) error {
	if err := change.Check(); err != nil {
		return err
	}
	return s.do(ctx, func(w *writer) error {
		c, now := w.conn, s.Now()
		if !isAsExpected(c, change, now) {
			return store.ErrConflict
		}
		applyChange(c, change, now)
		return nil
	})
}

func applyChange(c *conn, change store.Change, now int64) {
	for _, put := range change.Put {
		putValue(c, put.Key, put.Value, expiryOf(put.TTL, now))
	}
	for _, key := range change.Delete {
		c.write("DELETE FROM items WHERE key = ?", key)
	}
	for _, increase := range change.Increase {
		increaseNumber(c, increase, now)
	}
	for _, member := range change.Add {
		addMember(c, member)
	}
	for _, member := range change.Remove {
		c.write("DELETE FROM members WHERE index_name = ? AND name = ?", member.Index, member.Name)
	}
}

func isAsExpected(c *conn, change store.Change, now int64) bool {
	for key, expected := range change.Expect {
		if !bytes.Equal(liveValue(c, key, now), expected) {
			return false
		}
	}
	for index, limit := range change.ExpectFewer {
		if sizeOf(c, index) >= limit {
			return false
		}
	}
	for _, increase := range change.Increase {
		if increase.Limit == 0 || increase.By <= 0 {
			continue
		}
		if number, _ := liveNumber(c, increase.Key, now); number+increase.By > increase.Limit {
			return false
		}
	}
	return true
}

func expiryOf(ttl time.Duration, now int64) int64 {
	if ttl == 0 {
		return 0
	}
	return now + max(ttl, time.Millisecond).Milliseconds()
}

func liveNumber(c *conn, key string, now int64) (number, expiry int64) {
	for row := range c.rows("SELECT CAST(value AS INTEGER), expiry FROM items WHERE key = ? AND (expiry = 0 OR expiry > ?)", key, now) {
		return row.ColumnInt64(0), row.ColumnInt64(1)
	}
	return 0, 0
}

func increaseNumber(c *conn, increase store.Increase, now int64) {
	number, expiry := liveNumber(c, increase.Key, now)
	if number == 0 {
		expiry = expiryOf(increase.TTL, now)
	}
	if number+increase.By == 0 {
		c.write("DELETE FROM items WHERE key = ?", increase.Key)
	} else {
		putValue(c, increase.Key, strconv.AppendInt(nil, number+increase.By, 10), expiry)
	}
}

func liveValue(c *conn, key string, now int64) []byte {
	for row := range c.rows("SELECT value FROM items WHERE key = ? AND (expiry = 0 OR expiry > ?)", key, now) {
		return row.ColumnBlob(0, nil)
	}
	return nil
}

func putValue(c *conn, key string, value []byte, expiry int64) {
	c.write("INSERT INTO items (key, expiry, value) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET expiry = ?2, value = ?3",
		key, expiry, value)
}

// removeExpired removes some expired values, and reports whether there may be more.
func removeExpired(c *conn, now int64) (more bool) {
	const remove = "DELETE FROM items WHERE rowid IN (SELECT rowid FROM items WHERE expiry > 0 AND expiry <= ? LIMIT ?)"
	return c.write(remove, now, expiriesPerCommit) == expiriesPerCommit
}

func addMember(c *conn, member store.Member) {
	c.write("INSERT INTO members VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET score = ?3", member.Index, member.Name, member.Score)
}

func sizeOf(c *conn, index string) int {
	return int(c.number("SELECT size FROM sizes WHERE index_name = ?", index))
}

// Range implements store.Table.
func (s *Store) Range(_ context.Context, query store.Query) (members []store.Member, err error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	err = s.read(func(c *conn) error {
		const list = "SELECT name, score FROM members WHERE index_name = ? AND score BETWEEN ? AND ? ORDER BY score, name LIMIT ? OFFSET ?"
		for row := range c.rows(list, query.Index, query.Min, query.Max, query.Limit, query.Offset) {
			members = append(members, store.Member{Index: query.Index, Name: row.ColumnText(0), Score: row.ColumnInt64(1)})
		}
		return nil
	})
	return members, err
}

// Count implements store.Table.
func (s *Store) Count(_ context.Context, index string, lowest, highest int64) (count int, err error) {
	err = s.read(func(c *conn) error {
		if lowest <= store.MinScore && highest >= store.MaxScore {
			count = sizeOf(c, index)
		} else {
			count = int(c.number("SELECT count(*) FROM members WHERE index_name = ? AND score BETWEEN ? AND ?", index, lowest, highest))
		}
		return nil
	})
	return count, err
}

// Rank implements store.Table. It visits each member before this one.
func (s *Store) Rank(_ context.Context, index, name string) (member store.Member, before int, err error) {
	err = s.read(func(c *conn) (err error) {
		member, err = findMember(c, index, name)
		if err == nil {
			before = int(c.number("SELECT count(*) FROM members WHERE index_name = ? AND (score, name) < (?, ?)", index, member.Score,
				name))
		}
		return err
	})
	return member, before, err
}

func findMember(c *conn, index, name string) (store.Member, error) {
	for row := range c.rows("SELECT score FROM members WHERE index_name = ? AND name = ?", index, name) {
		return store.Member{Index: index, Name: name, Score: row.ColumnInt64(0)}, nil
	}
	return store.Member{}, store.ErrNotFound
}

package embedded

import (
	"bytes"
	"context"
	"encoding/binary"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// expiriesPerCommit keeps a commit that removes expired values about as quick as any other.
const expiriesPerCommit = 64

// Get implements store.Table.
func (s *Store) Get(_ context.Context, keys ...string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	now := s.Now()
	return values, s.view(func(t *txn) error {
		for i, key := range keys {
			values[i] = bytes.Clone(liveValue(t, key, now))
		}
		return nil
	})
}

// Commit implements store.Table.
func (s *Store) Commit(ctx context.Context, change store.Change) error {
	if err := change.Check(); err != nil {
		return err
	}
	return s.do(ctx, func(_ *writer, t *txn) error {
		now := s.Now()
		for key, expected := range change.Expect {
			if !bytes.Equal(liveValue(t, key, now), expected) {
				return store.ErrConflict
			}
		}
		for name, limit := range change.ExpectFewer {
			if indexOf(t, name).count(store.MinScore, store.MaxScore) >= limit {
				return store.ErrConflict
			}
		}
		for _, put := range change.Put {
			putValue(t, put, now)
		}
		for _, key := range change.Delete {
			deleteValue(t, []byte(key))
		}
		for _, member := range change.Add {
			indexOf(t, member.Index).add(member.Name, member.Score)
		}
		for _, member := range change.Remove {
			indexOf(t, member.Index).remove(member.Name)
		}
		return nil
	})
}

// splitValue takes a stored value apart. An expiry of 0 is never.
func splitValue(stored []byte) (expiry int64, value []byte) {
	d := decoder{rest: stored}
	expiry = int64(d.number())
	return expiry, d.rest
}

func liveValue(t *txn, key string, now int64) []byte {
	expiry, value := splitValue(t.get(valueBucket, []byte(key)))
	if expiry != 0 && expiry <= now {
		return nil
	}
	return value
}

func expiryKey(expiry int64, key []byte) []byte {
	return append(appendNumbers(nil, uint64(expiry)), key...)
}

func putValue(t *txn, put store.Put, now int64) {
	key := []byte(put.Key)
	deleteValue(t, key)
	var expiry int64
	if put.TTL > 0 {
		expiry = now + max(put.TTL, time.Millisecond).Milliseconds()
		t.put(expiryBucket, expiryKey(expiry, key), nil)
	}
	t.put(valueBucket, key, append(appendNumbers(nil, uint64(expiry)), put.Value...))
}

func deleteValue(t *txn, key []byte) {
	expiry, value := splitValue(t.get(valueBucket, key))
	if expiry != 0 {
		t.delete(expiryBucket, expiryKey(expiry, key))
	}
	if value != nil {
		t.delete(valueBucket, key)
	}
}

// removeExpired removes some expired values, and reports whether there may be more.
func removeExpired(t *txn, now int64) (more bool) {
	removed := 0
	t.deleteWhile(expiryBucket, nil, func(key []byte) bool {
		if removed == expiriesPerCommit || int64(binary.BigEndian.Uint64(key)) > now {
			return false
		}
		t.delete(valueBucket, key[8:])
		removed++
		return true
	})
	return removed == expiriesPerCommit
}

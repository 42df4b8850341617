// Package txn reads and changes JSON values in a store.Table, in optimistic transactions.
package txn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

const maxAttempts = 32

// Txn collects writes, which are made only if nothing that it read has changed. Reads do not see its
// own writes. Indexes are not watched: guard a member by reading the key that it belongs to.
type Txn struct {
	ctx      context.Context //nolint:containedctx // a Txn lives only within one call of Run
	table    store.Table
	read     map[string][]byte
	change   store.Change
	members  map[store.Member]*int64 // keyed without a score; nil removes
	counters map[string]*counter
	// claimed counts the values that Claim has granted, by quota.
	claimed map[string]int
	err     error
	// attempt counts from 1. assumed is set once the first has taken a key for absent.
	attempt int
	assumed bool
}

// Run calls body and commits what it wrote, and repeats both if a key that it read has changed. So body
// must have no other effects. After an error from the commit, the change may or may not have been made.
func Run(ctx context.Context, table store.Table, body func(*Txn) error) error {
	return run(ctx, table, body, func(attempt int) int { return attempt })
}

func run(ctx context.Context, table store.Table, body func(*Txn) error, longestPauseMS func(attempt int) int) error {
	for attempt := 1; ; attempt++ {
		t := &Txn{
			ctx: ctx, table: table, read: map[string][]byte{}, change: store.Change{ExpectFewer: map[string]int{}},
			members: map[store.Member]*int64{}, counters: map[string]*counter{}, claimed: map[string]int{}, attempt: attempt,
		}
		if err := body(t); err != nil {
			return cmp.Or(t.err, err)
		}
		err := t.commit()
		if t.assumed && (errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrFull)) {
			continue // What is there may call for no write at all.
		}
		if !errors.Is(err, store.ErrConflict) || attempt == maxAttempts {
			return err
		}
		longest := time.Duration(longestPauseMS(attempt)) * time.Millisecond
		if longest == 0 {
			continue
		}
		select {
		case <-time.After(rand.N(longest)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Read returns a value for each key, nil where there is none, outside any transaction.
func Read[T any](ctx context.Context, table store.Table, keys ...string) ([]*T, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	stored, err := table.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	values := make([]*T, len(keys))
	for i, key := range keys {
		values[i], err = decode[T](key, stored[i])
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// ReadOne is Read for a single key.
func ReadOne[T any](ctx context.Context, table store.Table, key string) (*T, error) {
	values, err := Read[T](ctx, table, key)
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

// Size is about the bytes that a store takes for a value, with its key and a few members that lead to it.
func Size(value any) int {
	const overhead = 256
	encoded, _ := json.Marshal(value) // Put reports a value that cannot be encoded.
	return overhead + len(encoded)
}

// Get returns a key's value, or nil, and makes the transaction depend on it.
func Get[T any](t *Txn, key string) (*T, error) {
	if err := t.Watch(key); err != nil {
		return nil, err
	}
	return decode[T](key, t.read[key])
}

// Has reports whether a key has a value, and makes the transaction depend on it.
func (t *Txn) Has(key string) (bool, error) {
	err := t.Watch(key)
	return t.read[key] != nil, err
}

// Watch makes the transaction depend on keys, and fetches them in one round trip for Get.
func (t *Txn) Watch(keys ...string) error { return t.watch(t.ctx, keys...) }

// WatchBeside is Watch together with other reads, as in store.Together. Those must not use the transaction.
func (t *Txn) WatchBeside(key string, reads ...func(context.Context) error) error {
	return store.Together(t.ctx, t.table, append(slices.Clip(reads), func(ctx context.Context) error { return t.watch(ctx, key) })...)
}

func (t *Txn) watch(ctx context.Context, keys ...string) error {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		_, known := t.read[key]
		return known
	})
	if len(keys) == 0 {
		return nil
	}
	stored, err := t.table.Get(ctx, keys...)
	for i, value := range stored {
		t.read[keys[i]] = value
	}
	return err
}

// AssumeAbsent spares the first attempt the reading of a key that is seldom there. Only a commit finds out, so the
// body must write something when the key is absent.
func (t *Txn) AssumeAbsent(key string) {
	if _, known := t.read[key]; t.attempt == 1 && !known {
		t.read[key] = nil
		t.assumed = true
	}
}

// Ignore ends the dependence on a key that was read and turned out not to matter.
func (t *Txn) Ignore(key string) { delete(t.read, key) }

// Fail keeps the transaction from committing, unless err is nil.
func (t *Txn) Fail(err error) { t.err = cmp.Or(t.err, err) }

// Put writes a value, to be kept for ttl, or for good if that is zero.
func (t *Txn) Put(key string, value any, ttl time.Duration) {
	encoded, err := json.Marshal(value)
	t.Fail(err)
	t.change.Put = append(t.change.Put, store.Put{Key: key, Value: encoded, TTL: ttl})
}

// PutText is Put for a value that is no JSON.
func (t *Txn) PutText(key, text string, ttl time.Duration) {
	t.change.Put = append(t.change.Put, store.Put{Key: key, Value: []byte(text), TTL: ttl})
}

// Delete removes keys, even ones that the transaction puts.
func (t *Txn) Delete(keys ...string) { t.change.Delete = append(t.change.Delete, keys...) }

// Add puts a member in an index, or moves it. Of several calls for one member the last counts.
func (t *Txn) Add(index, name string, score int64) {
	t.members[store.Member{Index: index, Name: name}] = &score
}

// Remove takes a member out of an index. Of several calls for one member the last counts.
func (t *Txn) Remove(index, name string) { t.members[store.Member{Index: index, Name: name}] = nil }

func (t *Txn) commit() error {
	for _, c := range t.counters {
		if c.By != 0 {
			t.change.Increase = append(t.change.Increase, c.Increase)
		}
	}
	if t.err != nil || len(t.change.Put)+len(t.change.Delete)+len(t.change.Increase)+len(t.members) == 0 {
		return t.err
	}
	t.change.Expect = t.read
	for member, score := range t.members {
		if score == nil {
			t.change.Remove = append(t.change.Remove, member)
			continue
		}
		member.Score = *score
		t.change.Add = append(t.change.Add, member)
	}
	return t.table.Commit(t.ctx, t.change)
}

func decode[T any](key string, stored []byte) (value *T, err error) {
	if stored == nil {
		return value, nil
	}
	if err := json.Unmarshal(stored, &value); err != nil {
		return nil, fmt.Errorf("the stored value of %s is damaged: %w", key, err)
	}
	return value, nil
}

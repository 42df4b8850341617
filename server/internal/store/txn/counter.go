package txn

import (
	"context"
	"slices"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// counter is a number in the table that many transactions change at once. They do not watch it, and so do not conflict.
type counter struct {
	store.Increase
	stored  int64
	wasRead bool
}

func (c *counter) value() int64 { return c.stored + c.By }

func (t *Txn) counter(key string) *counter {
	if t.counters[key] == nil {
		t.counters[key] = &counter{Increase: store.Increase{Key: key}}
	}
	return t.counters[key]
}

// Increase adds to a number.
func (t *Txn) Increase(key string, by int) { t.counter(key).By += int64(by) }

// IncreaseFor is Increase for a number that is kept for ttl from its first increase.
func (t *Txn) IncreaseFor(key string, by int, ttl time.Duration) {
	t.Increase(key, by)
	t.counter(key).TTL = ttl
}

func (t *Txn) readCounters(ctx context.Context, keys ...string) error {
	keys = slices.DeleteFunc(keys, func(key string) bool { return t.counter(key).wasRead })
	stored, err := Read[int64](ctx, t.table, keys...)
	for i, value := range stored {
		c := t.counter(keys[i])
		c.wasRead = true
		if value != nil {
			c.stored = *value
		}
	}
	return err
}

func readCounter(ctx context.Context, table store.Table, key string) (int64, error) {
	stored, err := ReadOne[int64](ctx, table, key)
	if stored == nil {
		return 0, err
	}
	return *stored, nil
}

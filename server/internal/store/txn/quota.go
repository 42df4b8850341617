package txn

import (
	"context"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
)

// evictionsAtOnce is more than one, so that writers who raced past the limit are made up for.
const evictionsAtOnce = 16

// A Quota bounds the number of one kind of value that visitors can make and only time would remove. Past
// the limit, those nearest their end make way.
type Quota struct {
	// Index lists the values' keys by when they expire.
	Index string
	Limit int
}

// Enter adds to a change what it takes to count a key, which that change puts for ttl from now.
func (q Quota) Enter(ctx context.Context, table store.Table, change *store.Change, key string, now int64, ttl time.Duration) error {
	held, err := table.Count(ctx, q.Index, store.MinScore, store.MaxScore)
	if err != nil {
		return err
	}
	oldest, err := table.Range(ctx, store.Query{Index: q.Index, Min: store.MinScore, Max: store.MaxScore, Limit: evictionsAtOnce})
	if err != nil {
		return err
	}
	if held >= q.Limit {
		if _, _, err := table.Rank(ctx, q.Index, key); err == nil {
			held-- // the key takes its own place
		}
	}
	for _, member := range oldest {
		if member.Name != key && (member.Score <= now || held >= q.Limit) {
			change.Delete, change.Remove = append(change.Delete, member.Name), append(change.Remove, member)
			held--
		}
	}
	change.Add = append(change.Add, store.Member{Index: q.Index, Name: key, Score: now + ttl.Milliseconds()})
	return nil
}

// PutWithin is Put under a quota. To keep the value past ttl, remove its key from the quota's index.
func (t *Txn) PutWithin(q Quota, key string, value any, now int64, ttl time.Duration) error {
	t.Put(key, value, ttl)
	return q.Enter(t.ctx, t.table, &t.change, key, now, ttl)
}

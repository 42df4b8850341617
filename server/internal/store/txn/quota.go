package txn

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	evictionBatch = 64
	// parallelEvictions run at once, so that they share the store's commits.
	parallelEvictions = 16
)

// A Quota bounds one kind of value, by evicting those that are due to expire soonest.
//
// Each eviction is a transaction that watches the value's key and then checks that it is still listed as
// it was. So whoever moves or removes a member must change its value in the same transaction.
type Quota struct {
	// Index lists the values by when they expire. A large value may have several members, as AddUnits gives it.
	Index string
	// EvictFirst optionally names an index of some of those members, with the same scores. They are evicted
	// before the others for as long as they fill more than a quarter of the limit.
	EvictFirst string
	// Key gives the key of a member's value. If it is nil, members are named by their keys.
	Key func(member string) string
	// Evict optionally removes whatever else belongs to a member's value, its other members included.
	Evict func(t *Txn, member string) error
}

// PutListed is Put that also lists the key in a quota, which the caller then trims.
func (t *Txn) PutListed(q Quota, key string, value any, now int64, ttl time.Duration) {
	t.Put(key, value, ttl)
	t.Add(q.Index, key, now+ttl.Milliseconds())
}

// Expire evicts the values that are listed to expire by now.
func (q Quota) Expire(ctx context.Context, table store.Table, now int64) error {
	for {
		due, err := table.Range(ctx, store.Query{Index: q.Index, Min: store.MinScore, Max: now, Limit: evictionBatch})
		if err != nil {
			return err
		}
		if err := q.evictAll(ctx, table, due); err != nil || len(due) < evictionBatch {
			return err
		}
	}
}

// Trim evicts values until at most limit members are listed. It stops after the excess that it found at
// first, so other writers cannot keep it busy.
func (q Quota) Trim(ctx context.Context, table store.Table, limit int) error {
	listed, err := count(ctx, table, q.Index)
	for excess := listed - limit; err == nil && excess > 0; {
		var victims []store.Member
		victims, err = q.victims(ctx, table, limit)
		if len(victims) == 0 {
			break
		}
		excess -= len(victims)
		err = q.evictAll(ctx, table, victims)
	}
	return err
}

// victims is the next batch of members over the limit.
func (q Quota) victims(ctx context.Context, table store.Table, limit int) ([]store.Member, error) {
	query := store.Query{Index: q.Index, Min: store.MinScore, Max: store.MaxScore, Limit: evictionBatch}
	if q.EvictFirst != "" {
		first, err := count(ctx, table, q.EvictFirst)
		if err != nil {
			return nil, err
		}
		if first > limit/4 {
			query.Index = q.EvictFirst
		}
	}
	oldest, err := table.Range(ctx, query)
	if err != nil {
		return nil, err
	}
	// Counting comes last, so that an excess which another node has just evicted is not evicted again.
	listed, err := count(ctx, table, q.Index)
	if err != nil {
		return nil, err
	}
	return oldest[:min(len(oldest), max(listed-limit, 0))], nil
}

func count(ctx context.Context, table store.Table, index string) (int, error) {
	return table.Count(ctx, index, store.MinScore, store.MaxScore)
}

func (q Quota) keyOf(member store.Member) string {
	if q.Key == nil {
		return member.Name
	}
	return q.Key(member.Name)
}

func (q Quota) evictAll(ctx context.Context, table store.Table, members []store.Member) error {
	var group errgroup.Group
	group.SetLimit(parallelEvictions)
	for _, member := range slices.CompactFunc(slices.Clone(members), func(a, b store.Member) bool { return q.keyOf(a) == q.keyOf(b) }) {
		group.Go(func() error { return Run(ctx, table, func(t *Txn) error { return q.evict(t, member) }) })
	}
	return group.Wait()
}

func (q Quota) evict(t *Txn, member store.Member) error {
	// A promotion before this Watch shows in the index, and one after it fails the commit.
	if err := t.Watch(q.keyOf(member)); err != nil {
		return err
	}
	current, _, err := t.table.Rank(t.ctx, member.Index, member.Name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil || current.Score != member.Score:
		return err
	}
	t.Delete(q.keyOf(member))
	t.Remove(q.Index, member.Name)
	if q.EvictFirst != "" {
		t.Remove(q.EvictFirst, member.Name)
	}
	if q.Evict == nil {
		return nil
	}
	return q.Evict(t, member.Name)
}

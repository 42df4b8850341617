package txn

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
)

const (
	evictionBatch = 64
	// parallelEvictions run at once, so that they share the store's commits.
	parallelEvictions = 16
)

// A Quota bounds one kind of value, and all quotas follow one rule. A value is either kept or spare. What is open or
// earned is kept: it needs a Claim, and then stays until it expires. Spare values fill the room that is left, and those
// that are due to expire soonest are evicted.
//
// Each eviction is a transaction that watches the value's key and then checks that it is still listed as it was.
// So whoever lists or unlists a value must write it in the same transaction.
type Quota struct {
	// What names the values in a refusal, in the plural.
	What string
	// Index lists the values by when they expire.
	Index string
	// Spare lists those that may be evicted. It is empty if none may, and the same as Index if all may.
	Spare string
	// InBytes makes the limit one of bytes, which Charge and Refund count. Otherwise it is a number of values.
	InBytes bool
	// PlayerShare and AddressShare replace the usual shares, if they are not zero.
	PlayerShare, AddressShare int
	// Key gives the key of a member's value. If it is nil, members are named by their keys.
	Key func(member string) string
	// Evict optionally removes whatever else belongs to a member's value. In a quota of bytes it must refund them.
	Evict func(t *Txn, member string) error
}

// Usage is what one value takes of a quota of bytes. It is stored in the value.
type Usage struct {
	Bytes int  `json:"bytes"`
	Spare bool `json:"spare,omitempty"`
}

func (q Quota) bytesKey() string     { return "bytes:" + q.Index }
func (q Quota) keptBytesKey() string { return "bytes:" + q.Index + ":kept" }

func (q Quota) hasBothKinds() bool { return q.Spare != "" && q.Spare != q.Index }

// List puts a value in a quota, or moves it. spare matters only where the quota has both kinds.
func (t *Txn) List(q Quota, member string, expires int64, spare bool) {
	t.Add(q.Index, member, expires)
	if q.hasBothKinds() && spare {
		t.Add(q.Spare, member, expires)
	} else if q.hasBothKinds() {
		t.Remove(q.Spare, member)
	}
}

// Unlist undoes List.
func (t *Txn) Unlist(q Quota, member string) {
	t.Remove(q.Index, member)
	if q.hasBothKinds() {
		t.Remove(q.Spare, member)
	}
}

// PutListed is Put that also lists the key, in a quota with one kind of value.
func (t *Txn) PutListed(q Quota, key string, value any, now int64, ttl time.Duration) {
	t.Put(key, value, ttl)
	t.List(q, key, now+ttl.Milliseconds(), false)
}

// Charge counts a value's bytes. The transaction must watch or create that value, so that it is counted once.
func (t *Txn) Charge(q Quota, usage Usage) {
	t.Increase(q.bytesKey(), usage.Bytes)
	if !usage.Spare {
		t.Increase(q.keptBytesKey(), usage.Bytes)
	}
}

// Refund undoes Charge.
func (t *Txn) Refund(q Quota, usage Usage) {
	t.Charge(q, Usage{Bytes: -usage.Bytes, Spare: usage.Spare})
}

// Expire removes the values that are listed to expire by now.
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

// Trim evicts spare values until the quota is within a limit, or has none left. It stops after about the excess that it
// found at first, so other writers cannot keep it busy.
func (q Quota) Trim(ctx context.Context, table store.Table, limit int) error {
	excess, err := q.excess(ctx, table, limit)
	for left := 2 * excess; err == nil && left > 0; {
		var oldest []store.Member
		oldest, err = table.Range(ctx, store.Query{Index: q.Spare, Min: store.MinScore, Max: store.MaxScore, Limit: evictionBatch})
		if err != nil {
			return err
		}
		// Counting comes last, so that an excess which another node has just evicted is not evicted again.
		excess, err = q.excess(ctx, table, limit)
		victims := oldest[:min(len(oldest), excess)]
		if len(victims) == 0 {
			break
		}
		left -= len(victims)
		err = q.evictAll(ctx, table, victims)
	}
	return err
}

// Fill is how much of a quota is in use, in its own unit.
type Fill struct {
	Used  int64 `json:"used"`
	Limit int64 `json:"limit"`
}

// Fill measures the quota, spare values included.
func (q Quota) Fill(ctx context.Context, table store.Table, limit int) (Fill, error) {
	if q.InBytes {
		bytes, err := readCounter(ctx, table, q.bytesKey())
		return Fill{bytes, int64(limit)}, err
	}
	listed, err := count(ctx, table, q.Index)
	return Fill{int64(listed), int64(limit)}, err
}

// excess is the number of values past the limit. In a quota of bytes it takes them to be of the average size.
func (q Quota) excess(ctx context.Context, table store.Table, limit int) (int, error) {
	if !q.InBytes {
		listed, err := count(ctx, table, q.Index)
		if err != nil || listed <= limit || !q.hasBothKinds() {
			return max(0, listed-limit), err
		}
		spare, err := count(ctx, table, q.Spare)
		return int(overflow(int64(listed), int64(spare), int64(limit))), err
	}
	bytes, err := readCounter(ctx, table, q.bytesKey())
	if err != nil || bytes <= int64(limit) {
		return 0, err
	}
	kept, err := readCounter(ctx, table, q.keptBytesKey())
	over := overflow(bytes, bytes-kept, int64(limit))
	if err != nil || over == 0 {
		return 0, err
	}
	listed, err := count(ctx, table, q.Index)
	return 1 + int(float64(listed)*float64(over)/float64(bytes)), err
}

// overflow is how much of what is spare must go. An eighth of the limit may always be spare, so that a newcomer's value
// is not evicted at once where kept ones fill the quota.
func overflow(all, spare, limit int64) int64 { return max(0, min(all-limit, spare-(limit+7)/8)) }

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
	for _, member := range members {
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
	t.Unlist(q, member.Name)
	if q.Evict == nil {
		return nil
	}
	return q.Evict(t, member.Name)
}

package txn_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func openTable(t *testing.T) store.Table {
	table, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	return table
}

// interleaved lets a rival run just before the call with a given number.
type interleaved struct {
	store.Table
	calls  atomic.Int64
	before int64
	rival  func()
}

func (i *interleaved) step() {
	if i.calls.Add(1) == i.before {
		i.rival()
	}
}

func (i *interleaved) Get(ctx context.Context, keys ...string) ([][]byte, error) {
	i.step()
	return i.Table.Get(ctx, keys...)
}

func (i *interleaved) Range(ctx context.Context, query store.Query) ([]store.Member, error) {
	i.step()
	return i.Table.Range(ctx, query)
}

func (i *interleaved) Count(ctx context.Context, index string, lowest, highest int64) (int, error) {
	i.step()
	return i.Table.Count(ctx, index, lowest, highest)
}

func (i *interleaved) Rank(ctx context.Context, index, name string) (store.Member, int, error) {
	i.step()
	return i.Table.Rank(ctx, index, name)
}

func (i *interleaved) Commit(ctx context.Context, change store.Change) error {
	i.step()
	return i.Table.Commit(ctx, change)
}

func TestAQuotaSparesAKeyThatIsPromotedAtAnyStepOfItsEviction(t *testing.T) {
	ctx, quota := t.Context(), txn.Quota{Index: "all", Spare: "first"}
	trim := func(table store.Table) error { return quota.Trim(ctx, table, 0) }
	expire := func(table store.Table) error { return quota.Expire(ctx, table, 1) }
	unlist := func(t *txn.Txn) {
		t.Remove("all", "key")
		t.Remove("first", "key")
	}
	renew := func(t *txn.Txn) { t.Add("all", "key", 2) }
	for name, test := range map[string]struct {
		evict   func(store.Table) error
		promote func(*txn.Txn)
	}{"unlisted while trimming": {trim, unlist}, "unlisted while expiring": {expire, unlist}, "renewed while expiring": {expire, renew}} {
		table := openTable(t)
		for step, promoted := int64(1), true; promoted; step++ {
			rig.Must(t, txn.Run(ctx, table, func(t *txn.Txn) error {
				t.Put("key", "plain", 0)
				t.Add("all", "key", 1)
				t.Add("first", "key", 1)
				return nil
			}))
			var rivalErr error
			promoted = false
			err := test.evict(&interleaved{Table: table, before: step, rival: func() {
				promoted = true
				rivalErr = txn.Run(ctx, table, func(t *txn.Txn) error {
					t.Put("key", "promoted", 0)
					test.promote(t)
					return nil
				})
			}})
			value, readErr := txn.ReadOne[string](ctx, table, "key")
			rig.Must(t, errors.Join(err, rivalErr, readErr))
			if kept := value != nil; kept != promoted {
				t.Errorf("%s, before call %d: promoted is %v, and kept is %v", name, step, promoted, kept)
			}
		}
	}
}

func TestNodesThatTrimAtOnceEvictOnlyTheExcess(t *testing.T) {
	const limit, listed, nodes = 20, 200, 8
	ctx, table, quota := t.Context(), openTable(t), txn.Quota{Index: "all", Spare: "all"}
	rig.Must(t, txn.Run(ctx, table, func(t *txn.Txn) error {
		for i := range int64(listed) {
			t.PutListed(quota, fmt.Sprint(i), true, i, time.Hour)
		}
		return nil
	}))
	var group errgroup.Group
	for range nodes {
		group.Go(func() error { return quota.Trim(ctx, table, limit) })
	}
	rig.Must(t, errors.Join(group.Wait(), quota.Trim(ctx, table, limit)))
	if left, err := table.Count(ctx, quota.Index, store.MinScore, store.MaxScore); left != limit || err != nil {
		t.Errorf("%d are listed, with a limit of %d: %v", left, limit, err)
	}
}

package txn_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

func TestTheOldestSpareValuesAreEvicted(t *testing.T) {
	table := openTable(t)
	quota, keys := txn.Quota{Index: "marks", Spare: "marks"}, []string{"a", "b", "c", "d", "e", "f"}
	for _, step := range []struct {
		put  string
		at   time.Duration
		kept []string
	}{
		{"a", 1 * time.Second, []string{"a"}},
		{"b", 2 * time.Second, []string{"a", "b"}},
		{"c", 3 * time.Second, []string{"a", "b", "c"}},
		{"d", 4 * time.Second, []string{"b", "c", "d"}},
		{"b", 5 * time.Second, []string{"b", "c", "d"}},
		{"e", 6 * time.Second, []string{"b", "d", "e"}},
		{"f", time.Hour + 5*time.Second, []string{"e", "f"}},
	} {
		err := txn.Run(t.Context(), table, func(t *txn.Txn) error {
			t.PutListed(quota, step.put, true, step.at.Milliseconds(), time.Hour)
			return nil
		})
		err = errors.Join(err, quota.Expire(t.Context(), table, step.at.Milliseconds()), quota.Trim(t.Context(), table, 3))
		if err != nil {
			t.Fatal(err)
		}
		values, err := table.Get(t.Context(), keys...)
		kept := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return values[slices.Index(keys, key)] == nil })
		listed, _ := table.Count(t.Context(), quota.Index, store.MinScore, store.MaxScore)
		if err != nil || !slices.Equal(kept, step.kept) || listed != len(kept) {
			t.Fatalf("after %s: %v are kept and %d listed, want %v: %v", step.put, kept, listed, step.kept, err)
		}
	}
}

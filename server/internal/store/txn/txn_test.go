package txn_test

import (
	"context"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// full refuses a change before it looks at its expectations, as Redis does.
type full struct{ store.Table }

func (full) Commit(context.Context, store.Change) error { return store.ErrFull }

func TestAKeyThatWasAssumedAbsentIsFoundIfItIsThere(t *testing.T) {
	table := openTable(t)
	for i, table := range []store.Table{table, table, full{table}} {
		var winner int
		rig.Must(t, txn.Run(t.Context(), table, func(t *txn.Txn) error {
			t.AssumeAbsent("winner")
			known, err := txn.Get[int](t, "winner")
			if winner = i; known != nil {
				winner = *known
			} else {
				t.Put("winner", i, 0)
			}
			return err
		}))
		if winner != 0 {
			t.Errorf("%d has replaced the first value", winner)
		}
	}
}

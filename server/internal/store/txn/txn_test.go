package txn_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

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
			winner = i
			if known != nil {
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

// contested is a table on which another node commits first, and again whenever any time has passed.
type contested struct {
	store.Table
	lastTry time.Time
}

func (c *contested) Commit(context.Context, store.Change) error {
	if now := time.Now(); !now.Equal(c.lastTry) {
		c.lastTry = now
		return store.ErrConflict
	}
	return nil
}

func TestANodeThatNeverPausesDoesNotStarveOneThatRunsInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		join := func(t *txn.Txn) error {
			t.Put("players", 1, 0)
			return nil
		}
		if err := txn.Run(t.Context(), &contested{}, join); !errors.Is(err, store.ErrConflict) {
			t.Errorf("a caller who always pauses got %v", err)
		}
		rig.Must(t, txn.NewTurns().Run(t.Context(), &contested{}, "class", join))
	})
}

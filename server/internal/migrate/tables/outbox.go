package tables

import (
	"context"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	outboxIndex = "records:outbox"
	// voidOutboxIndex held void results apart, where the first release would not rank them.
	voidOutboxIndex = "records:outbox:void"
)

func resultKey(id string) string { return "result:" + id }

// A result waits in an outbox to be credited.
type result struct {
	Round struct {
		Daily   string `json:"daily"`
		Players []struct {
			ID     string `json:"id"`
			Status string `json:"status"`
		} `json:"players"`
	} `json:"round"`
	VoidRound bool `json:"void_round"`
}

func (c conversion) mergeOutboxes(ctx context.Context, void []store.Member) (removed bool, err error) {
	return true, c.table.Commit(ctx, store.Change{Add: inIndex(outboxIndex, void), Remove: void})
}

// settleWaitingDailies settles the attempts whose results wait. That used to be part of crediting a result, and is now
// part of saving it. They are settled by the rule under which they were played: a void round that was not cleared gives
// the attempt back.
func (c conversion) settleWaitingDailies(ctx context.Context, waiting []store.Member) (removed bool, err error) {
	keys := keysOf(waiting, resultKey)
	return false, txn.Run(ctx, c.table, func(t *txn.Txn) error {
		if err := t.Watch(keys...); err != nil {
			return err
		}
		for _, key := range keys {
			if err := settleDaily(t, key); err != nil {
				return err
			}
		}
		return nil
	})
}

func settleDaily(t *txn.Txn, key string) error {
	r, err := txn.Get[result](t, key)
	if r == nil || r.Round.Daily == "" || len(r.Round.Players) == 0 {
		return err
	}
	player := r.Round.Players[0]
	ledgerKey := attemptKey(r.Round.Daily, player.ID)
	a, err := txn.Get[attempt](t, ledgerKey)
	if !a.open() {
		return err
	}
	if r.VoidRound && player.Status != cleared {
		t.Put(ledgerKey, attempt{Repeated: true}, unplayedLifetime)
		return nil
	}
	t.Put(ledgerKey, attempt{Room: a.Room, Spent: true}, unplayedLifetime)
	return setField(t, key, "attempt", "first")
}

package txn_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

// keep stores a value that is refused without room, and gives the refusal's reason.
func keep(ctx context.Context, table store.Table, q txn.Quota, key string, claim txn.Claim) (reason string, err error) {
	err = txn.Run(ctx, table, func(t *txn.Txn) error {
		t.PutListed(q, key, true, 0, time.Hour)
		if q.InBytes {
			defer t.Charge(q, txn.Usage{Bytes: claim.Bytes})
		}
		return t.ClaimKey(q, key, claim)
	})
	if refusal, refused := errors.AsType[*protocol.Error](err); refused {
		return refusal.Reason, nil
	}
	return "", err
}

func TestAHundredClaimsAtOnceKeepToTheLimitAndTheShares(t *testing.T) {
	values, bytes := txn.Quota{Index: "q"}, txn.Quota{Index: "q", InBytes: true}
	for name, test := range map[string]struct {
		quota   txn.Quota
		claim   txn.Claim
		granted int32
		reason  string
	}{
		"the limit of values": {values, txn.Claim{Limit: 7}, 7, "quota_full"},
		"the limit of bytes":  {bytes, txn.Claim{Limit: 1000, Bytes: 300}, 3, "quota_full"},
		"a player's share":    {values, txn.Claim{Limit: 640, Player: "p", Address: "a"}, 20, "quota_share"},
		"an address's share":  {values, txn.Claim{Limit: 640, Address: "a"}, 80, "quota_share"},
		"a class's share":     {values, txn.Claim{Limit: 100, Address: "a"}, 64, "quota_share"},
		"a first large value": {bytes, txn.Claim{Limit: 1 << 20, Bytes: 1 << 17, Player: "p"}, 1, "quota_share"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := openTable(t)
			test.claim.Period = time.Hour
			var granted atomic.Int32
			var group errgroup.Group
			for i := range 100 {
				group.Go(func() error {
					reason, err := keep(t.Context(), table, test.quota, fmt.Sprint(i), test.claim)
					if reason == "" {
						granted.Add(1)
					} else if reason != test.reason {
						t.Errorf("refused with %s", reason)
					}
					return err
				})
			}
			rig.Must(t, group.Wait())
			if granted.Load() != test.granted {
				t.Errorf("%d were granted, want %d", granted.Load(), test.granted)
			}
			if test.reason != "quota_share" {
				return
			}
			test.claim.Player, test.claim.Address = "other", "elsewhere"
			if reason, err := keep(t.Context(), table, test.quota, "theirs", test.claim); reason != "" || err != nil {
				t.Errorf("somebody else is locked out: %s, %v", reason, err)
			}
		})
	}
}

func TestAShareComesBackAfterItsPeriod(t *testing.T) {
	table, quota := openTable(t), txn.Quota{Index: "q", PlayerShare: 1}
	claim := txn.Claim{Limit: 10, Player: "p", Period: 200 * time.Millisecond}
	granted := 0
	rig.Eventually(t, "a second value is granted", func() bool {
		reason, err := keep(t.Context(), table, quota, fmt.Sprint(granted), claim)
		rig.Must(t, err)
		if reason == "" {
			granted++
		}
		return granted == 2
	})
}

func TestTrimmingEvictsNoKeptValue(t *testing.T) {
	ctx, table, quota := t.Context(), openTable(t), txn.Quota{Index: "all", Spare: "spare"}
	rig.Must(t, txn.Run(ctx, table, func(t *txn.Txn) error {
		for i := range int64(10) {
			t.Put(fmt.Sprint(i), true, 0)
			t.List(quota, fmt.Sprint(i), i, i >= 4)
		}
		return nil
	}))
	for _, step := range [][2]int{{6, 6}, {1, 5}, {0, 4}} {
		rig.Must(t, quota.Trim(ctx, table, step[0]))
		left, err := table.Range(ctx, store.Query{Index: "all", Max: store.MaxScore, Limit: 10})
		if err != nil || len(left) != step[1] || left[3].Name != "3" {
			t.Errorf("under a limit of %d, %v are left: %v", step[0], left, err)
		}
	}
}

//go:build unix

package redisstore_test

import (
	"context"
	"errors"
	"testing"

	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/redisstore"
	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestAJobsCallWaitsForTheOtherJobsAndHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	n := open(t, redisstore.Config{URL: redistest.Start(t).URL(), Patience: patient})
	write := func(ctx context.Context) error {
		return n.Commit(ctx, store.Change{Put: []store.Put{{Key: "key", Value: []byte("v")}}})
	}
	dawdle := func(context.Context) error {
		for range 20 {
			if values, err := n.Get(t.Context(), "key"); err != nil || values[0] != nil {
				return errors.Join(err, errors.New("the write went ahead alone"))
			}
		}
		return nil
	}
	nested := func(ctx context.Context) error { return store.Together(ctx, n, write, write) }
	rig.Must(t, store.Together(t.Context(), n, nested, dawdle))
}

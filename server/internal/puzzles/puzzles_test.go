package puzzles

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

func TestLargeJobsAreBoundedAndLeaveSmallOnesAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		payer := new(address)
		ctx := ChargedTo(t.Context(), payer)
		endless := func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		}
		results := make(chan error, maxJobs)
		for range maxJobs {
			go func() { results <- pool.DoFor(ctx, 256, 256, endless) }()
		}
		synctest.Wait()
		began := time.Now()
		if err := pool.DoFor(ctx, 17, 16, endless); !errors.Is(err, errBusy) || time.Since(began) != 0 {
			t.Errorf("a job past the queue gave %v after %s", err, time.Since(began))
		}
		if err := pool.DoFor(t.Context(), 16, 16, func(context.Context) error { return nil }); err != nil || time.Since(began) != 0 {
			t.Errorf("a small job gave %v after %s", err, time.Since(began))
		}
		for range maxJobs {
			if err := <-results; !errors.Is(err, errBusy) {
				t.Errorf("an endless job gave %v", err)
			}
		}
		if charged := time.Duration(payer.spent.Load()); charged != maxTime {
			t.Errorf("the source was charged %s, want only the %s of work", charged, maxTime)
		}
	})
}

// address may use the solver up to its share, or without end if that is zero.
type address struct {
	share time.Duration
	spent atomic.Int64
}

var errShareUsed = &protocol.Error{Code: protocol.RateLimited}

func (a *address) SpentSolving(took time.Duration) { a.spent.Add(int64(took)) }

func (a *address) AllowSolving() *protocol.Error {
	if a.share > 0 && time.Duration(a.spent.Load()) >= a.share {
		return errShareUsed
	}
	return nil
}

// taking is a job that takes so long on the simulated clock.
func taking(took time.Duration) func(context.Context) error {
	return func(context.Context) error {
		time.Sleep(took)
		return nil
	}
}

func TestAFloodHoldsAnotherAddressUpForOneJobAtMost(t *testing.T) {
	for _, c := range []struct{ floodJob, longestWait time.Duration }{
		{40 * time.Millisecond, 40 * time.Millisecond}, {9 * time.Second, spareAfter},
	} {
		synctest.Test(t, func(t *testing.T) {
			pool, flood := NewPool(1), ChargedTo(t.Context(), new(address))
			var jobs sync.WaitGroup
			defer jobs.Wait()
			for range 2 * maxJobs {
				jobs.Go(func() { _ = pool.DoFor(flood, 12, 12, taking(c.floodJob)) })
			}
			synctest.Wait()
			other := ChargedTo(t.Context(), new(address))
			for range 20 {
				began := time.Now()
				if err := pool.DoFor(other, 5, 5, taking(0)); err != nil || time.Since(began) > c.longestWait {
					t.Fatalf("beside jobs of %s, another address got %v after %s", c.floodJob, err, time.Since(began))
				}
			}
		})
	}
}

func TestBusyAddressesGetEqualTimeWhateverTheSizeOfTheirJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, payers := NewPool(1), []*address{{}, {}}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		var jobs sync.WaitGroup
		for i, took := range []time.Duration{10 * time.Millisecond, 80 * time.Millisecond} {
			for range 120 {
				jobs.Go(func() { _ = pool.DoFor(ChargedTo(ctx, payers[i]), 5, 5, taking(took)) })
			}
		}
		jobs.Wait()
		if gap := time.Duration(payers[0].spent.Load() - payers[1].spent.Load()); gap.Abs() > 80*time.Millisecond {
			t.Errorf("one address got %s more than the other", gap)
		}
	})
}

func TestRequestsMadeAtOnceStopAtTheShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, payer := NewPool(1), &address{share: time.Second}
		var jobs sync.WaitGroup
		var refused atomic.Int32
		for range 190 {
			jobs.Go(func() {
				if errors.Is(pool.DoFor(RequestedBy(t.Context(), payer), 12, 12, taking(40*time.Millisecond)), errShareUsed) {
					refused.Add(1)
				}
			})
		}
		jobs.Wait()
		if refused.Load() != 190-25 {
			t.Errorf("%d were refused, want all but the 25 that the share allows", refused.Load())
		}
		if err := pool.DoFor(ChargedTo(t.Context(), payer), 5, 5, taking(0)); err != nil {
			t.Errorf("a game's own work was refused: %v", err)
		}
	})
}

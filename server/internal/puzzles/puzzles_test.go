package puzzles

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestLargeJobsAreBoundedAndLeaveSmallOnesAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		var charged time.Duration
		ctx := Metered(t.Context(), func(spent time.Duration) { charged += spent })
		endless := func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		}
		results := make(chan error, maxWaiting)
		for range maxWaiting {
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
		for range maxWaiting {
			if err := <-results; !errors.Is(err, errBusy) {
				t.Errorf("an endless job gave %v", err)
			}
		}
		if charged != maxTime {
			t.Errorf("the source was charged %s, want only the %s of work", charged, maxTime)
		}
	})
}

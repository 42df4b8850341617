package store

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Gatherer is a store that is a round trip away, and can send the calls of several jobs in one.
type Gatherer interface {
	// Gather gives the context for that many jobs, each of which calls done at its end.
	Gather(ctx context.Context, jobs int) (_ context.Context, done func())
}

// Together runs jobs at once, so that their calls to the table share round trips, and gives the first error.
// A job's call may be held until each of the others has made one or ended. So a job must not wait for another, nor
// long for anything but the table.
func Together(ctx context.Context, table Table, jobs ...func(context.Context) error) error {
	if len(jobs) == 1 {
		return jobs[0](ctx)
	}
	done := func() {}
	if gatherer, ok := table.(Gatherer); ok && len(jobs) > 0 {
		ctx, done = gatherer.Gather(ctx, len(jobs))
	}
	var group errgroup.Group
	for _, job := range jobs {
		group.Go(func() error {
			defer done()
			return job(ctx)
		})
	}
	return group.Wait()
}

package redisstore

import (
	"context"
	"sync"
	"sync/atomic"
)

// gathering holds the small calls of jobs that run together, until there is one from each. Otherwise the first
// would start a round alone, and the rest would wait for its end.
type gathering struct {
	store *Store

	mu    sync.Mutex
	jobs  int
	calls []*call
}

type gatheringKey struct{ store *Store }

// Gather implements store.Gatherer. The jobs take their caller's place, which the last to end gives back, so a
// job may have jobs of its own.
func (s *Store) Gather(ctx context.Context, jobs int) (_ context.Context, done func()) {
	g, nested := ctx.Value(gatheringKey{s}).(*gathering)
	if !nested {
		g = &gathering{store: s, jobs: 1}
		ctx = context.WithValue(ctx, gatheringKey{s}, g)
	}
	g.update(jobs - 1)
	var ended atomic.Int64
	return ctx, func() {
		if ended.Add(1) < int64(jobs) {
			g.update(-1)
		}
	}
}

// smallLane gives the way into the small lane for a call that is made under a context.
func (s *Store) smallLane(ctx context.Context) func(*call) error {
	if g, ok := ctx.Value(gatheringKey{s}).(*gathering); ok {
		return func(c *call) error {
			g.update(0, c)
			return nil
		}
	}
	return func(c *call) error { return s.laneFor(s.small, c.keys[0]).add(c) }
}

func (g *gathering) update(moreJobs int, calls ...*call) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.jobs += moreJobs
	g.calls = append(g.calls, calls...)
	if len(g.calls) < g.jobs {
		return
	}
	byLane := map[*lane][]*call{}
	for _, c := range g.calls {
		l := g.store.laneFor(g.store.small, c.keys[0])
		byLane[l] = append(byLane[l], c)
	}
	for l, calls := range byLane {
		if err := l.insert(false, calls...); err != nil {
			for _, c := range calls {
				c.finish(nil, err)
			}
		}
	}
	g.calls = nil
}

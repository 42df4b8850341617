package redisstore

import (
	"context"
	"sync"
	"time"
)

// A node that follows no room and writes nothing rests: it sends Redis nothing, and its chores wait. A rest lasts
// as long as the node has been idle. Both bounds are in units of the store's patience.
const shortestRest, longestRest = 2, 40

type rest struct {
	mu sync.Mutex
	// ended is nil while the node is awake.
	ended          chan struct{}
	busyAt, wokeAt time.Time
}

// Resting implements store.Rester.
func (s *Store) Resting() <-chan struct{} {
	s.rest.mu.Lock()
	defer s.rest.mu.Unlock()
	return s.rest.ended
}

// stir notes work or trouble, either of which ends a rest.
func (s *Store) stir() {
	s.rest.mu.Lock()
	defer s.rest.mu.Unlock()
	s.rest.busyAt = time.Now()
	s.wakeLocked()
}

func (s *Store) wakeLocked() {
	if s.rest.ended != nil {
		for _, check := range s.health.checks() {
			check.restart()
		}
		close(s.rest.ended)
		s.rest.ended, s.rest.wokeAt = nil, time.Now()
	}
}

// restedWithin reports whether a silence of that length may be only a rest.
func (s *Store) restedWithin(period time.Duration) bool {
	s.rest.mu.Lock()
	defer s.rest.mu.Unlock()
	return s.rest.ended != nil || time.Since(s.rest.wokeAt) < period
}

// restIfIdle returns when the rest is over. The node first makes sure that Redis still works, and tells it how
// long to count the node as alive.
func (s *Store) restIfIdle(ctx context.Context) {
	for _, check := range s.health.checks() {
		if !check.passing() {
			return
		}
	}
	s.rest.mu.Lock()
	length, ended := min(time.Since(s.rest.busyAt), longestRest*s.config.Patience), make(chan struct{})
	if length < shortestRest*s.config.Patience || s.health.beating.Load() {
		s.rest.mu.Unlock()
		return
	}
	s.rest.ended = ended
	s.rest.mu.Unlock()

	notice := s.beatCall(false, length)
	notice.finish = func(_ any, err error) {
		if err != nil {
			s.stir()
		}
	}
	_ = s.live.add(notice) // It is refused only once the store is closing.
	select {
	case <-ended:
	case <-ctx.Done():
	case <-time.After(length):
	}
	s.rest.mu.Lock()
	defer s.rest.mu.Unlock()
	s.wakeLocked()
}

package redisstore

import (
	"context"
	"sync"
	"time"
)

// A node that follows no room and writes nothing goes idle: it sends Redis nothing, and its chores wait. An idle period
// lasts as long as the node has had no work. Both bounds are in units of the store's patience.
const shortestIdle, longestIdle = 2, 40

type idleness struct {
	mu sync.Mutex
	// ended is nil while the node is awake.
	ended          chan struct{}
	busyAt, wokeAt time.Time
}

// Idle implements store.Idler.
func (s *Store) Idle() <-chan struct{} {
	s.idleness.mu.Lock()
	defer s.idleness.mu.Unlock()
	return s.idleness.ended
}

// stir notes work or trouble, either of which ends an idle period.
func (s *Store) stir() {
	s.idleness.mu.Lock()
	defer s.idleness.mu.Unlock()
	s.idleness.busyAt = time.Now()
	s.wakeLocked()
}

func (s *Store) wakeLocked() {
	if s.idleness.ended != nil {
		for _, check := range s.health.checks() {
			check.restart()
		}
		close(s.idleness.ended)
		s.idleness.ended = nil
		s.idleness.wokeAt = time.Now()
	}
}

// idleWithin reports whether a silence of that length may be only an idle period.
func (s *Store) idleWithin(period time.Duration) bool {
	s.idleness.mu.Lock()
	defer s.idleness.mu.Unlock()
	return s.idleness.ended != nil || time.Since(s.idleness.wokeAt) < period
}

// idleIfUnused returns when the idle period is over. The node first makes sure that Redis still works, and tells it how
// long to count the node as alive.
func (s *Store) idleIfUnused(ctx context.Context) {
	for _, check := range s.health.checks() {
		if !check.passing() {
			return
		}
	}
	s.idleness.mu.Lock()
	length, ended := min(time.Since(s.idleness.busyAt), longestIdle*s.config.Patience), make(chan struct{})
	if length < shortestIdle*s.config.Patience || s.health.beating.Load() {
		s.idleness.mu.Unlock()
		return
	}
	s.idleness.ended = ended
	s.idleness.mu.Unlock()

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
	s.idleness.mu.Lock()
	defer s.idleness.mu.Unlock()
	s.wakeLocked()
}

package redisstore

import "time"

// ShiftClock moves the store's estimate of Redis's clock.
func (s *Store) ShiftClock(by time.Duration) {
	s.clock.last.Store(&reading{s.Now() + by.Milliseconds(), time.Now()})
}

// IsSending reports whether a round of the lane that carries entries is under way.
func (s *Store) IsSending() bool {
	s.live.mu.Lock()
	defer s.live.mu.Unlock()
	return s.live.sending
}

package redisstore

import "time"

// ShiftClock moves the store's estimate of Redis's clock.
func (s *Store) ShiftClock(by time.Duration) {
	s.clock.last.Store(&reading{s.Now() + by.Milliseconds(), time.Now()})
}

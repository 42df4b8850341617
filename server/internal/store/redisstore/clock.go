package redisstore

import (
	"sync/atomic"
	"time"
)

// clockTolerance is how far the estimate may run ahead of Redis before it is set back.
const clockTolerance = 20 * time.Millisecond

// clock follows Redis's time by this machine's monotonic clock, so the machine's own date may be wrong.
type clock struct {
	last atomic.Pointer[reading]
}

type reading struct {
	redis int64
	taken time.Time
}

// now is 0 before the first reading.
func (c *clock) now() int64 {
	r := c.last.Load()
	if r == nil {
		return 0
	}
	return r.redis + time.Since(r.taken).Milliseconds()
}

// observe takes a reading from a round trip. Redis's time is now at least the reading, and at most the
// round trip later, so an estimate outside that range is replaced.
func (c *clock) observe(redis int64, roundTrip time.Duration) {
	if estimate := c.now(); estimate <= redis || estimate > redis+(roundTrip+clockTolerance).Milliseconds() {
		c.last.Store(&reading{redis, time.Now()})
	}
}

// Now implements store.Store. It lags Redis's clock by about the time that an answer takes, and follows a
// step of that clock at the next heartbeat.
func (s *Store) Now() int64 { return s.clock.now() }

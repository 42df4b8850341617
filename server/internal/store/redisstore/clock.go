package redisstore

import (
	"sync/atomic"
	"time"
)

const (
	// A reading that took longer than promptReading may be that much behind. It sets the clock back only
	// when there has been no better one for staleReading.
	promptReading = 20 * time.Millisecond
	staleReading  = time.Minute
)

// clock follows Redis's time by this machine's monotonic clock, so the machine's own date may be wrong.
type clock struct {
	last atomic.Pointer[reading]
}

type reading struct {
	redis int64
	taken time.Time
}

func (r *reading) now() int64 { return r.redis + time.Since(r.taken).Milliseconds() }

func (c *clock) observe(redis int64, took time.Duration) {
	if last := c.last.Load(); last == nil || redis >= last.now() || took < promptReading && last.now()-redis > promptReading.Milliseconds() ||
		time.Since(last.taken) > staleReading {
		c.last.Store(&reading{redis, time.Now()})
	}
}

// Now implements store.Store. It lags Redis's clock by about the time that an answer takes.
func (s *Store) Now() int64 { return s.clock.last.Load().now() }

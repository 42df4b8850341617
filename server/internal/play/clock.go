package play

import (
	"sync/atomic"
	"time"
)

const (
	// smallestStepMS is the least difference between the two clocks that counts as a step. Less than that may be
	// only a slow answer from the store.
	smallestStepMS = 2000
	// floorMarginMS keeps the floor below the store's own stamps while the clocks agree.
	floorMarginMS = 250
	maxSteps      = 8
)

// Clock is a room's time, in Unix ms. It is the store's clock until that steps back. From then on it runs ahead
// of the store's, by this machine's monotonic clock, so that countdowns go on and no round is timed too short.
// Only Floor is safe for concurrent use.
type Clock struct {
	storeNow func() int64
	onStep   func(by time.Duration)
	origin   time.Time
	// base is this clock's reading at origin, and floorBase the same for Floor.
	base      int64
	floorBase atomic.Int64
	ahead     bool
	// lastRead is when the store's clock was last compared with this one.
	lastRead int64
	// steps holds the spans of this clock's time in which the latest steps lay.
	steps [][2]int64
}

// NewClock starts a clock at the store's time. It calls onStep at each step that it notices.
func NewClock(storeNow func() int64, onStep func(by time.Duration)) *Clock {
	c := &Clock{storeNow: storeNow, onStep: onStep, origin: time.Now()}
	stored, elapsed := c.read()
	c.set(stored, elapsed, false)
	return c
}

// read takes both clocks at one moment, and again if the goroutine was held up between them.
func (c *Clock) read() (stored, elapsed int64) {
	for {
		before := time.Since(c.origin)
		stored = c.storeNow()
		if time.Since(c.origin)-before < floorMarginMS*time.Millisecond/2 {
			return stored, before.Milliseconds()
		}
	}
}

func (c *Clock) set(now, elapsed int64, ahead bool) {
	c.base = now - elapsed
	c.ahead = ahead
	c.lastRead = now
	if ahead {
		c.floorBase.Store(c.base)
	} else {
		c.floorBase.Store(c.base - floorMarginMS)
	}
}

// Now gives the time.
func (c *Clock) Now() int64 {
	stored, elapsed := c.read()
	own := c.base + elapsed
	if stored < own-smallestStepMS {
		if !c.ahead {
			c.noteStep(own, stored-own)
		}
		c.set(own, elapsed, true)
		return own
	}
	if stored > own+smallestStepMS {
		c.noteStep(stored, stored-own)
	}
	c.set(stored, elapsed, false)
	return stored
}

// Observe takes in an entry's stamp, which lies ahead if the store's clock once did.
func (c *Clock) Observe(stamp int64) {
	now := c.Now()
	stepped := stamp > now+smallestStepMS
	if stepped {
		c.noteStep(stamp, stamp-now)
	}
	if stepped || c.ahead && stamp > now {
		c.set(stamp, time.Since(c.origin).Milliseconds(), true)
	}
}

func (c *Clock) noteStep(until, byMS int64) {
	c.steps = append(c.steps[max(0, len(c.steps)-maxSteps+1):], [2]int64{c.lastRead - floorMarginMS, until})
	c.onStep(time.Duration(byMS) * time.Millisecond)
}

// SteppedBetween reports whether the store's clock may have stepped between two of this clock's readings.
func (c *Clock) SteppedBetween(from, to int64) bool {
	for _, step := range c.steps {
		if from <= step[1] && step[0] <= to {
			return true
		}
	}
	return false
}

// Floor is the earliest stamp for an entry that is appended now.
func (c *Clock) Floor(now time.Time) int64 {
	return c.floorBase.Load() + now.Sub(c.origin).Milliseconds()
}

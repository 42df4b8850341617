package play

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAClockRunsOnThroughSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var offset time.Duration
		var steps []time.Duration
		stored := func() int64 { return time.Now().Add(offset).UnixMilli() }
		clock := NewClock(stored, func(by time.Duration) { steps = append(steps, by) })
		pass := func(d time.Duration) (from, to int64) {
			from = clock.Now()
			time.Sleep(d)
			return from, clock.Now()
		}

		// A small correction is followed, and is no step.
		offset = -time.Second
		calmFrom, calmTo := pass(10 * time.Second)
		if calmTo != stored() || clock.Floor(time.Now()) >= stored() || len(steps) != 0 {
			t.Fatalf("the clock says %d and the store %d, after the steps %v", calmTo, stored(), steps)
		}

		_, before := pass(time.Second)
		offset -= time.Hour
		if floor := clock.Floor(time.Now()); floor < before-floorMarginMS {
			t.Errorf("an entry appended before the step is noticed would lose %d ms", before-floor)
		}
		_, after := pass(20 * time.Second)
		if after-before != 20_000 || clock.Floor(time.Now()) != after {
			t.Errorf("20 s took %d ms, and the floor is %d ms behind", after-before, after-clock.Floor(time.Now()))
		}
		laterFrom, laterTo := pass(time.Minute)
		if !clock.SteppedBetween(calmFrom, after) || clock.SteppedBetween(calmFrom, calmTo) || clock.SteppedBetween(laterFrom, laterTo) {
			t.Errorf("the step is not placed between %d and %d: %v", before, after, clock.steps)
		}

		offset += 2 * time.Hour
		if clock.Now() != stored() || len(steps) != 2 || steps[0] != -time.Hour || steps[1] != time.Hour {
			t.Errorf("the clock says %d and the store %d, after the steps %v", clock.Now(), stored(), steps)
		}
	})
}

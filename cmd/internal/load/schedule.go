package load

import "time"

// A schedule says when each press is due. Time is cut into slots of one press for each player, and a
// press falls anywhere in its slot, so that it cannot keep step with the server's frames.
// Times count from the start.
type schedule struct {
	start       time.Time
	slot        time.Duration // zero if nobody presses
	from, until time.Duration // the measured part
}

func newSchedule(o Options) *schedule {
	s := &schedule{start: time.Now(), from: o.WarmUp, until: o.WarmUp + o.Duration}
	if o.Workload.Rate > 0 {
		s.slot = time.Duration(float64(time.Second) / o.Workload.Rate)
	}
	return s
}

func (s *schedule) now() time.Duration { return time.Since(s.start) }

// due is the time of a player's press number n, which counts from 1.
func (s *schedule) due(player, n int) time.Duration {
	return time.Duration(n-1)*s.slot + time.Duration(scatter(player, n)%uint64(s.slot))
}

// count is how many presses a player makes in all.
func (s *schedule) count(player int) int {
	if s.slot == 0 {
		return 0
	}
	n := int(s.until/s.slot) + 1
	if s.due(player, n) >= s.until {
		n--
	}
	return n
}

// scatter is a hash, so that any viewer can work out any press's time without sharing memory.
func scatter(player, n int) uint64 {
	h := uint64(player)<<32 | uint64(n)
	for range 3 {
		h *= 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return h
}

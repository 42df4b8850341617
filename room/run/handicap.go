package run

import "slices"

// A Pace is how long one racer has taken for a press of par, over their rounds so far. Its field names are part of the
// stored format.
type Pace struct {
	// TotalMS adds up that time for each of the Rounds.
	TotalMS int64
	Rounds  int
}

const (
	// closedPercent is how much of the expected gap a handicap closes. The rest is why the faster racer still tends to win.
	closedPercent = 70
	// Nobody waits for longer than maxHandicapMS, or than a third of the time limit.
	maxHandicapMS  = 60_000
	handicapStepMS = 500
	// leastPercent keeps a run that hardly began from counting as endless.
	leastPercent = 50
)

// Add counts a run on a board of some par, to which its racer gave so many ms. One that did not clear is taken to
// have gone on at the same rate.
func (p *Pace) Add(r Run, ms int64, par int) {
	if !r.Cleared() {
		ms = ms * 100 / int64(max(leastPercent, r.Progress.Percent()))
	}
	p.TotalMS += ms / int64(max(1, par))
	p.Rounds++
}

// Handicaps says how many ms after the slowest racer each of them starts on the next board. One without a pace yet
// starts at once.
func Handicaps(paces []Pace, par, timeLimitMS int) []int {
	expected := make([]int, len(paces))
	for i, p := range paces {
		expected[i] = int(p.TotalMS) * par / max(1, p.Rounds)
	}
	gaps, slowest := make([]int, len(paces)), slices.Max(expected)
	for i, p := range paces {
		if p.Rounds > 0 {
			gaps[i] = (slowest - expected[i]) * closedPercent / 100
		}
	}
	// All shrink alike, so that a cut in the longest wait leaves the others' order as it was.
	longest, widest := min(maxHandicapMS, timeLimitMS/3), max(1, slices.Max(gaps))
	for i, gap := range gaps {
		gaps[i] = gap * min(longest, widest) / widest / handicapStepMS * handicapStepMS
	}
	return gaps
}

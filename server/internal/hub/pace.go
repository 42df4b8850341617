package hub

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/lightsout/lightsout/server/internal/edge/socket"
)

// pacing sets the least time between two frames to an audience. A frame costs a write for each socket, so
// the time grows with the audience, up to a delay that people do not mind.
type pacing struct{ perSocket, longest time.Duration }

var (
	playerPacing    = pacing{perSocket: 200 * time.Microsecond, longest: 50 * time.Millisecond}
	spectatorPacing = pacing{perSocket: 150 * time.Microsecond, longest: 110 * time.Millisecond}
)

// shortestPause is the least that is worth a timer.
const shortestPause = 2 * time.Millisecond

// A large audience gets its frame a slice at a time, each made when its turn comes. Otherwise the last
// sockets would get news that had aged while the first were written.
const (
	leastSlice = 256
	maxSlices  = 8
	// writeTime is about what one socket's write takes, and spaces the slices.
	writeTime = 12 * time.Microsecond
)

type pacer struct {
	timer *time.Timer
	armed bool
	// served is how many members the frame under way has reached, and zero between frames.
	served int
	// due is when the next paced frame may begin, counted from epoch, and pause how long that is after the
	// last. They need no lock.
	due, pause atomic.Int64
	// awaited is set while the store may be holding presses back for that frame. It needs no lock.
	awaited atomic.Bool
}

// pace sends what is pending at once if the room has been quiet, and otherwise when the next frame is due.
func (a *audience) pace() {
	a.considerScoring()
	if len(a.pending) == 0 || a.armed {
		return
	}
	if a.interval() < shortestPause {
		a.flush()
	} else if wait := time.Until(a.nextFrame()); wait > 0 {
		a.arm(wait)
	} else {
		a.serveSlice()
	}
}

func (a *audience) interval() time.Duration {
	return min(a.pacing.longest, a.pacing.perSocket*time.Duration(len(a.members)+a.elsewhere))
}

// nextFrame is the earliest that this audience could hear of a press made now. It may be in the past.
func (a *audience) nextFrame() time.Time { return epoch.Add(time.Duration(a.due.Load())) }

// pressDeadline is when a press made now must be stored, so as not to miss its frame.
func (a *audience) pressDeadline(now time.Time) time.Time {
	// A press closer to the frame than this may miss it, and must not hold up the others.
	const lastCall = 8 * time.Millisecond
	deadline := a.nextFrame()
	switch left := deadline.Sub(now); {
	case left > lastCall:
		a.awaited.Store(true)
	case left.Abs() < shortestPause:
		// The frame is all but leaving, so a commit for this press alone would be wasted.
		deadline = deadline.Add(time.Duration(a.pause.Load()))
	}
	return deadline
}

func (a *audience) arm(wait time.Duration) {
	a.armed = true
	if a.timer == nil {
		a.timer = a.replica.after(wait, a.serveSlice)
	} else {
		a.timer.Reset(wait)
	}
}

// serveSlice begins or continues a paced frame. A member whom a departure moves into a slice that has
// been served keeps what is pending for the next frame.
func (a *audience) serveSlice() {
	a.armed = false
	if a.served == 0 {
		// Going without a commit that is a little late would cost its presses a whole interval.
		if a.awaited.Load() && time.Since(a.nextFrame()) < a.interval()/2 {
			a.arm(shortestPause)
			return
		}
		a.pause.Store(int64(a.interval()))
		a.due.Store(int64(time.Since(epoch) + a.interval()))
	}
	size := max(leastSlice, len(a.members)/maxSlices+1)
	from, to := min(a.served, len(a.members)), min(a.served+size, len(a.members))
	a.serve(a.members[from:to])
	if to < len(a.members) {
		a.served = to
		a.arm(min(time.Duration(size)*writeTime, a.interval()/maxSlices))
		return
	}
	a.served = 0
	if a.dropHeard(); len(a.pending) > 0 {
		a.arm(time.Until(a.nextFrame()))
	}
}

// flush sends everyone what is pending, now.
func (a *audience) flush() {
	if len(a.pending) > 0 {
		a.serve(a.members)
		a.dropHeard()
	}
}

// serve brings members up to date. Neighbours who have heard the same share their frames.
func (a *audience) serve(members []*Member) {
	var frames []socket.Frame
	composedFrom, withState := -1, false
	for _, m := range members {
		if m.heard == len(a.pending) {
			continue
		}
		if m.heard != composedFrom {
			composedFrom = m.heard
			frames, withState = a.compose(a.pending[m.heard:])
		}
		m.heard = len(a.pending)
		if m.queue(frames...); withState {
			m.queueState(0)
		}
	}
}

// dropHeard forgets the items that every member has been sent.
func (a *audience) dropHeard() {
	heard := len(a.pending)
	for _, m := range a.members {
		heard = min(heard, m.heard)
	}
	for _, m := range a.members {
		m.heard -= heard
	}
	for _, sent := range a.pending[:heard] {
		a.confirmed(sent)
	}
	a.pending = slices.Delete(a.pending, 0, heard)
}

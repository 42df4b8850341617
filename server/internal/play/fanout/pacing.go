package fanout

import (
	"slices"
	"sync/atomic"
	"time"
)

// pacing sets the interval, the least time between two frames to an audience. A frame costs a write for each
// socket, so the interval grows with the audience, up to a delay that people do not mind.
type pacing struct{ perSocket, longest, betweenSlices time.Duration }

var (
	playerPacing    = pacing{perSocket: 240 * time.Microsecond, longest: 50 * time.Millisecond, betweenSlices: sliceTime}
	spectatorPacing = pacing{perSocket: 150 * time.Microsecond, longest: 110 * time.Millisecond}
)

const (
	// shortestWait is the least that is worth a timer.
	shortestWait = 2 * time.Millisecond
	// commitTime is about how long the store needs to keep a press and deliver it.
	commitTime = 8 * time.Millisecond
)

// A large audience gets its frame a slice at a time, each composed when its turn comes. Otherwise the last
// sockets would get news that had aged while the first were written.
const (
	sliceSockets = 256
	// sliceTime is about what a slice's writes take, and spaces the slices of players.
	sliceTime = 3 * time.Millisecond
)

type pacer struct {
	pacing pacing
	// elsewhere is about how many more recipients the audience has on other nodes.
	elsewhere int
	alarm     Alarm
	alarmSet  bool
	// served is how many recipients the frame under way has reached, and zero between frames.
	served int

	// The rest needs no lock. due is when the next frame may begin, counted from epoch.
	due, lastInterval atomic.Int64
	// commitAwaited is set while the store may be holding presses back for that frame.
	commitAwaited atomic.Bool
}

// pace sends what is pending at once if the room has been quiet, and otherwise when the next frame is due.
func (a *audience) pace() {
	a.updateScore()
	if len(a.pending) == 0 || a.alarmSet {
		return
	}
	switch wait := a.untilNextFrame(); {
	case wait > 0 && a.watching:
		// The interval may run from this news, and not from the last frame, as long as the last slice gets it in time.
		a.setAlarm(max(wait, a.interval()-time.Duration(len(a.recipients)/sliceSockets)*sliceTime))
	case wait > 0 || a.watching:
		a.setAlarm(wait)
	case a.interval() < shortestWait:
		a.sendAll()
	default:
		a.serveSlice()
	}
}

func (a *audience) untilNextFrame() time.Duration {
	if a.interval() < shortestWait {
		return 0
	}
	return a.nextFrame().Sub(a.fanout.now())
}

func (a *audience) interval() time.Duration {
	return min(a.pacing.longest, a.pacing.perSocket*time.Duration(len(a.recipients)+a.elsewhere))
}

// nextFrame is the earliest that this audience could hear of a press made now. It may be in the past.
func (p *pacer) nextFrame() time.Time { return epoch.Add(time.Duration(p.due.Load())) }

func (p *pacer) pressDeadline(now time.Time) time.Time {
	deadline := p.nextFrame()
	switch left := deadline.Sub(now); {
	case left > commitTime:
		// There is time to store this press before the frame, so the frame may wait for it.
		p.commitAwaited.Store(true)
	case left.Abs() < shortestWait:
		// The press will miss the frame that is leaving now, so it need only be stored by the one after.
		deadline = deadline.Add(time.Duration(p.lastInterval.Load()))
	}
	return deadline
}

func (a *audience) setAlarm(wait time.Duration) {
	if a.alarm == nil {
		a.alarm = a.newAlarm(a.serveSlice)
	}
	a.alarmSet = true
	a.alarm.Set(wait)
}

// newAlarm has spectators served in spare time. So on a node that is short of CPU they get fewer frames, each with
// more in it, and no player waits for them.
func (a *audience) newAlarm(ring func()) Alarm {
	if !a.watching {
		return a.fanout.owner.NewAlarm(ring)
	}
	return a.fanout.owner.NewSpareAlarm(func() {
		a.fanout.inSpareTime = true
		ring()
	})
}

// serveSlice begins or continues a frame. If a removal moves a recipient into a slice that has been served,
// their items stay pending until the next frame.
func (a *audience) serveSlice() {
	a.alarmSet = false
	if a.served == 0 {
		now := a.fanout.now()
		// Presses that miss this frame wait a whole interval for the next. So if the store is a little late with
		// presses that were timed for this one, wait for them, for up to half an interval.
		if a.commitAwaited.Load() && now.Sub(a.nextFrame()) < a.interval()/2 {
			a.setAlarm(shortestWait)
			return
		}
		a.lastInterval.Store(int64(a.interval()))
		a.due.Store(int64(now.Sub(epoch) + a.interval()))
	}
	from, to := min(a.served, len(a.recipients)), min(a.served+sliceSockets, len(a.recipients))
	a.serve(a.recipients[from:to])
	if to < len(a.recipients) {
		a.served = to
		a.setAlarm(a.pacing.betweenSlices)
		return
	}
	a.served = 0
	a.dropSent()
	if len(a.pending) > 0 {
		a.setAlarm(a.untilNextFrame())
	}
}

// sendAll sends everyone what is pending, now.
func (a *audience) sendAll() {
	if len(a.pending) > 0 {
		a.serve(a.recipients)
		a.dropSent()
	}
}

// serve brings recipients up to date. Neighbours in the list who lack the same items share their frames.
func (a *audience) serve(recipients []*Recipient) {
	a.fanout.unwritten = slices.Grow(a.fanout.unwritten, len(recipients))
	var shared batch
	composedFrom := -1
	for _, r := range recipients {
		if r.sent == len(a.pending) {
			continue
		}
		if r.sent != composedFrom {
			composedFrom = r.sent
			shared = a.compose(r)
		}
		a.send(r, shared, 0)
	}
}

// dropSent forgets the items that every recipient has been sent.
func (a *audience) dropSent() {
	sent := len(a.pending)
	for _, r := range a.recipients {
		sent = min(sent, r.sent)
	}
	for _, r := range a.recipients {
		r.sent -= sent
	}
	for _, done := range a.pending[:sent] {
		a.measureConfirmation(done)
	}
	a.pending = slices.Delete(a.pending, 0, sent)
}

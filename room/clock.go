package room

import (
	"cmp"

	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

// The log itself says when the room was not served. While any clock runs, a node that holds the room appends a Tick
// after each second without an entry. So a longer gap between two stamps is an outage, unless a Release came first.
// The room finds it at whichever entry ends the gap, and before it applies that entry, so no press can overtake it.

const (
	// beatMS is the silence after which the room wants a Tick.
	beatMS = 1000
	// reconnectMS is how long the room waits after an outage for the players whom it cut off.
	reconnectMS = 15_000
)

// outage is set from when one is found until the first player is back. Every clock stands still for that time.
type outage struct {
	StoppedAt int64
	// WaitUntil is when the clocks go on even if nobody is back.
	WaitUntil int64
}

func (r *Room) standsStill() bool { return r.s.Outage.StoppedAt != 0 }

// WantsBeat reports whether a node that holds the room, and could serve its players, should append a Tick now. It
// must ask about twice a second.
func (r *Room) WantsBeat(now int64) bool { return now-r.s.Now >= beatMS && r.Watched() }

// Watched reports whether a gap in the log would be an outage: the room is not released, and some clock runs in it.
func (r *Room) Watched() bool {
	if r.s.Released {
		return false
	}
	isAbsent := func(s *seat.Seat) bool { return r.s.Now-s.SeenAt < r.s.Waits.AbsenceMS && !s.Online() }
	return r.deadline != 0 || r.s.Coop != nil && r.s.Coop.BeingTimed() || r.s.Seats.Any(isAbsent)
}

// arriveAt moves the room's time to an entry's stamp.
func (r *Room) arriveAt(stamp int64) {
	if stamp-r.s.Now > r.s.Waits.OutageMS && r.Watched() {
		r.interrupt(stamp)
	}
	r.passTime(stamp)
}

// interrupt stops the clocks at the last entry, for an outage that has ended at the stamp.
func (r *Room) interrupt(stamp int64) {
	r.s.Outage = outage{StoppedAt: cmp.Or(r.s.Outage.StoppedAt, r.s.Now), WaitUntil: stamp + reconnectMS}
	r.s.Now = stamp
	if h := r.heat(); h != nil {
		h.Interrupt(r.s.Outage.StoppedAt, r.s.Outage.WaitUntil)
	}
	if len(r.sockets) == 0 {
		r.restartClocks()
	} else {
		r.s.AnnounceState()
		r.s.Emit(Change{Kind: Interrupted})
	}
	r.followUp()
}

// restartClocks has every clock go on from where an outage stopped it.
func (r *Room) restartClocks() {
	away := r.s.Now - r.s.Outage.StoppedAt
	r.s.Outage = outage{}
	r.s.SkipOutage(away)
	for i := range r.s.Waiting {
		r.s.Waiting[i].AskedAt += away
	}
	r.s.HostAwaySince = min(r.s.HostAwaySince+away, r.s.Now)
	r.s.AnnounceState()
}

// hear takes a sign of life from a player, which shows that any outage is over for them.
func (r *Room) hear(player string) {
	moved := r.standsStill()
	if moved {
		r.restartClocks()
	}
	if h := r.heat(); h != nil && h.Hear(player) {
		moved = true
	}
	if moved {
		r.followUp()
	}
}

func (r *Room) nextDeadline() game.Deadline {
	var next game.Deadline
	if r.standsStill() {
		next.Consider(r.s.Outage.WaitUntil, r.restartClocks)
		return next
	}
	r.mode.Deadlines(&next)
	r.botDeadlines(&next)
	r.hostDeadline(&next)
	r.waitingDeadlines(&next)
	return next
}

// passTime does all that falls due up to a time, each thing at its own moment, and moves the clock there.
func (r *Room) passTime(until int64) {
	until = max(until, r.s.Now)
	if r.deadline != 0 && r.deadline <= until {
		next := r.nextDeadline()
		for next.Act != nil && next.At <= until {
			r.s.Now = max(r.s.Now, next.At)
			next.Act()
			r.mode.Advance()
			next = r.nextDeadline()
		}
		r.deadline = next.At
		r.s.Emit(Change{Kind: NeedsChanged})
	}
	r.s.Now = until
}

func (*Tick) applyTo(*Room) {}

func (*Release) applyTo(r *Room) {
	if len(r.sockets) == 0 {
		r.s.Released = true
	}
}

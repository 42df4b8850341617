package heat

import "github.com/lightsout/lightsout/protocol"

// Racers keep the board on their screens through an outage, and may clear it meanwhile. Nobody can tell who did so
// first, and the order in which they reconnect is chance. So those clears all get the time at which the clock stopped,
// and share a place.

// resendMS is how long a client that is back gets to send the presses that it has kept.
const resendMS = 2000

// outage is the latest one that the heat has been through.
type outage struct {
	// ClockMS and Order are given to each clear that it held up.
	ClockMS, Order int64
	// WaitUntil is how long the heat waits for the racers whom it cut off.
	WaitUntil int64
}

// Interrupt marks the racers whom an outage has cut off, and waits for them until a time. The round's clock has stood
// still since stoppedAt.
func (h *Heat) Interrupt(stoppedAt, waitUntil int64) {
	round := &h.game.Round
	if !round.UnderWay() {
		return
	}
	if round.Phase == protocol.Playing {
		h.Stops++
		h.Outage = outage{ClockMS: round.Elapsed(stoppedAt), Order: h.Stops, WaitUntil: waitUntil}
	}
	for s := range h.game.Seats.All() {
		if r := h.Of(s.ID); r.Going() && (s.Present() || r.CutOff) {
			h.cutOff(r)
		}
	}
}

func (h *Heat) cutOff(r *Run) {
	r.CutOff = true
	r.HeldUntil = h.Outage.WaitUntil
}

// Hear notes a sign of life from a player, and reports whether that may have moved a deadline.
func (h *Heat) Hear(player string) bool {
	r := h.Of(player)
	if r == nil || !r.CutOff {
		return false
	}
	r.CutOff = false
	if r.HeldUntil != 0 {
		r.HeldUntil = h.game.Now + resendMS
	}
	return true
}

// Lose notes that a player has gone offline. If they were only just back from an outage, what the room heard was the
// last of a socket that their client had given up, and they are cut off still.
func (h *Heat) Lose(player string) {
	if r := h.Of(player); r.Going() && r.HeldUntil != 0 {
		h.cutOff(r)
	}
}

func (h *Heat) clearHeldUp(r *Run) {
	h.Stop(r, protocol.Cleared)
	r.TimeMS = h.Outage.ClockMS
	r.Order = h.Outage.Order
}

// firstHoldEnds is the earliest HeldUntil, or zero if no clear can be held up any more.
func (h *Heat) firstHoldEnds() (first int64) {
	for _, r := range h.Runs {
		if r.HeldUntil != 0 && (first == 0 || r.HeldUntil < first) {
			first = r.HeldUntil
		}
	}
	return first
}

func (h *Heat) endHolds() {
	for _, r := range h.Runs {
		if r.HeldUntil <= h.game.Now {
			r.HeldUntil = 0
		}
	}
}

package room

import (
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	maxWaiting = 100
	// waitingMS is how long a newcomer keeps their place in a full waiting room.
	waitingMS = 600_000
)

// newcomer is someone in the waiting room. They have no socket: their client asks again until it is let in.
type newcomer struct {
	Guest
	Since int64
}

var errWaiting = protocol.Errorf(protocol.RoomLocked, "the host lets newcomers in one by one; ask again in a few seconds").
	Because("waiting")

func (r *Room) mustWait(player string) bool {
	return r.s.Config.WaitingRoom && r.s.Host != "" && !r.Moderates(player) && !slices.Contains(r.s.Admitted, player)
}

// mayEnterWaitingRoom is false for someone who is in it already, so that their asking again costs the log nothing.
func (r *Room) mayEnterWaitingRoom(player string, now int64) bool {
	waiting := r.s.Waiting
	hasSpace := len(waiting) < maxWaiting || now-waiting[0].Since >= waitingMS
	return hasSpace && !slices.ContainsFunc(waiting, func(n newcomer) bool { return n.ID == player })
}

func (r *Room) enterWaitingRoom(j *Join) {
	r.s.Waiting = bound.Append(r.s.Waiting, newcomer{Guest{j.Player, j.Name}, r.s.Now}, maxWaiting)
	r.announceWaiting()
}

// stopWaiting reports whether the player was waiting.
func (r *Room) stopWaiting(player string) bool {
	before := len(r.s.Waiting)
	r.s.Waiting = slices.DeleteFunc(r.s.Waiting, func(n newcomer) bool { return n.ID == player })
	return len(r.s.Waiting) < before
}

func (r *Room) announceWaiting() { r.s.Announce(Change{Kind: StateChanged, OnlyWaiting: true}) }

// WaitingCount is the number of those in the waiting room, which anyone may know.
func (r *Room) WaitingCount() int { return len(r.s.Waiting) }

// Waiting lists those in the waiting room, the earliest first. It is for the host and the moderators alone.
func (r *Room) Waiting() []Guest {
	waiting := make([]Guest, len(r.s.Waiting))
	for i, n := range r.s.Waiting {
		waiting[i] = Guest{n.ID, r.shownName(n.ID, n.Name)}
	}
	return waiting
}

// admit lets in one newcomer or all of them, or turns them away for good. Another moderator may have been quicker.
func (r *Room) admit(_ *seat.Seat, c *Command) *protocol.Error {
	before := len(r.s.Waiting)
	for _, n := range r.Waiting() {
		if c.Command.Player != "" && c.Command.Player != n.ID {
			continue
		}
		r.stopWaiting(n.ID)
		if c.Command.On {
			r.s.Admitted = bound.Append(r.s.Admitted, n.ID, protocol.MaxCoopSeats)
		} else {
			r.bar(n.ID)
		}
	}
	if len(r.s.Waiting) < before {
		r.announceWaiting()
	}
	return nil
}

package room

import (
	"cmp"
	"slices"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/internal/bound"
	"github.com/lightsout/lightsout/room/internal/game"
	"github.com/lightsout/lightsout/room/internal/seat"
)

const (
	maxWaiting = 100
	// waitingMS is how long a newcomer keeps their place in a full waiting room.
	waitingMS = 600_000
	// A newcomer's asking again is noted every refreshMS, and one who has not asked for goneMS has gone.
	refreshMS = 5000
	goneMS    = 15_000
)

// newcomer is someone in the waiting room. They have no socket: their client asks again until it is let in.
type newcomer struct {
	Guest
	Since, AskedAt int64
}

var errWaiting = protocol.Errorf(protocol.RoomLocked, "the host lets newcomers in one by one; ask again in a few seconds").
	Because("waiting")

func (r *Room) mustWait(player string) bool {
	return r.s.Config.WaitingRoom && r.s.Host != "" && !r.Moderates(player) && !slices.Contains(r.s.Admitted, player)
}

func (r *Room) placeInWaitingRoom(player string) int {
	return slices.IndexFunc(r.s.Waiting, func(n newcomer) bool { return n.ID == player })
}

// isNewsToWaitingRoom is false for most of a newcomer's asking again, which then costs the log nothing.
func (r *Room) isNewsToWaitingRoom(guest Guest, now int64) bool {
	waiting := r.s.Waiting
	if i := r.placeInWaitingRoom(guest.ID); i >= 0 {
		return waiting[i].Name != guest.Name || now-waiting[i].AskedAt >= refreshMS
	}
	return len(waiting) < maxWaiting || now-waiting[0].Since >= waitingMS
}

func (r *Room) enterWaitingRoom(guest Guest) {
	i := r.placeInWaitingRoom(guest.ID)
	if i < 0 {
		r.s.Waiting = bound.Append(r.s.Waiting, newcomer{Guest: guest, Since: r.s.Now, AskedAt: r.s.Now}, maxWaiting)
		r.announceWaiting()
		return
	}
	r.s.Waiting[i].AskedAt = r.s.Now
	if r.s.Waiting[i].Name != guest.Name {
		r.s.Waiting[i].Name = guest.Name
		r.announceWaiting()
	}
}

func (r *Room) waitingDeadlines(next *game.Deadline) {
	for _, n := range r.s.Waiting {
		next.Consider(n.AskedAt+goneMS, func() {
			r.stopWaiting(n.ID)
			r.announceWaiting()
		})
	}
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

// Outsiders are those without a seat whom the host and the moderators can act on. It is for them alone.
type Outsiders struct {
	// Waiting has the earliest first.
	Waiting []Guest
	// Barred were removed or turned away of late, and Departed have left presses on the shared board.
	Barred, Departed []Guest
	// Muted has the ids of all who are.
	Muted []string
}

// Outsiders lists them.
func (r *Room) Outsiders() Outsiders {
	names := r.Names()
	guest := func(player string) Guest { return Guest{player, r.shownName(player, names[player])} }
	listed := Outsiders{Muted: slices.Clone(r.s.Muted)}
	for _, n := range r.s.Waiting {
		listed.Waiting = append(listed.Waiting, guest(n.ID))
	}
	for _, barred := range r.s.Barred {
		listed.Barred = append(listed.Barred, guest(barred.ID))
	}
	if r.canRevert() {
		for _, player := range r.s.Coop.Departed() {
			listed.Departed = append(listed.Departed, Guest{player, cmp.Or(names[player], DeletedName)})
		}
	}
	return listed
}

// admit lets in or turns away one newcomer or all of them, or lets someone back in. Another moderator may have been quicker.
func (r *Room) admit(_ *seat.Seat, c *Command) *protocol.Error {
	if c.Command.On && slices.Contains(r.s.Kicked, c.Command.Player) {
		r.letBackIn(c.Command.Player)
	}
	before := len(r.s.Waiting)
	for _, n := range slices.Clone(r.s.Waiting) {
		if c.Command.Player != "" && c.Command.Player != n.ID {
			continue
		}
		if c.Command.On {
			r.s.Admitted = bound.Append(r.s.Admitted, n.ID, protocol.MaxCoopSeats)
		} else {
			r.bar(n.ID)
		}
		r.stopWaiting(n.ID)
	}
	if len(r.s.Waiting) < before {
		r.announceWaiting()
	}
	return nil
}
